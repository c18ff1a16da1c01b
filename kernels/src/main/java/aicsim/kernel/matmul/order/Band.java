package aicsim.kernel.matmul.order;

/** A strip of the grid, {@code height} tiles across, that is walked across first and then along; odd ones backwards. */
record Band(long number, long first, long height, long length) {
    long across(long index) {
        return first + (index - first * length) % height;
    }

    long along(long index) {
        long step = (index - first * length) / height;
        return number % 2 == 0 ? step : length - 1 - step;
    }
}
