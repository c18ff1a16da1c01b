package aicsim.core;

import java.util.Arrays;
import java.util.Iterator;
import nl.tudelft.simulation.dsol.eventlists.EventListInterface;
import nl.tudelft.simulation.dsol.formalisms.eventscheduling.SimEventInterface;

/** DSOL's event list as a binary heap whose events know their place: every change is O(log n) and allocates nothing. */
final class EventHeap implements EventListInterface<Long> {
    private Event[] heap = new Event[64];
    private int size;

    /** Adds the event or, if it is pending, moves it to where its time now belongs. */
    @Override
    public void add(SimEventInterface<Long> added) {
        Event event = (Event) added;
        if (event.isPending()) {
            sift(event, event.heapIndex);
            return;
        }
        if (size == heap.length) {
            heap = Arrays.copyOf(heap, 2 * size);
        }
        sift(event, size++);
    }

    @Override
    public boolean remove(SimEventInterface<Long> removed) {
        Event event = (Event) removed;
        if (!event.isPending()) {
            return false;
        }
        Event last = heap[--size];
        if (event.heapIndex < size) {
            sift(last, event.heapIndex);
        }
        event.heapIndex = Event.NOT_PENDING;
        return true;
    }

    @Override
    public Event first() {
        return heap[0];
    }

    @Override
    public Event removeFirst() {
        Event first = heap[0];
        remove(first);
        return first;
    }

    @Override
    public boolean contains(SimEventInterface<Long> event) {
        return ((Event) event).isPending();
    }

    @Override
    public void clear() {
        while (size > 0) {
            removeFirst();
        }
    }

    @Override
    public boolean isEmpty() {
        return size == 0;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Iterator<SimEventInterface<Long>> iterator() {
        return Arrays.<SimEventInterface<Long>>stream(heap, 0, size).iterator();
    }

    private void sift(Event event, int hole) {
        while (hole > 0 && precedes(event, heap[(hole - 1) / 2])) {
            hole = fill(hole, (hole - 1) / 2);
        }
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && precedes(heap[child + 1], heap[child])) {
                child++;
            }
            if (!precedes(heap[child], event)) {
                break;
            }
            hole = fill(hole, child);
        }
        heap[hole] = event;
        event.heapIndex = hole;
    }

    private int fill(int hole, int from) {
        heap[hole] = heap[from];
        heap[hole].heapIndex = hole;
        return from;
    }

    private static boolean precedes(Event a, Event b) {
        return a.time < b.time || (a.time == b.time && a.order < b.order);
    }
}
