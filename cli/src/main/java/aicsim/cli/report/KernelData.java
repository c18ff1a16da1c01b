package aicsim.cli.report;

import aicsim.cli.json.Json;
import aicsim.cli.json.ResultJson;
import aicsim.hardware.memory.Channel;
import aicsim.result.KernelResult;
import aicsim.result.Result;
import aicsim.result.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a page says of a run's kernels. */
final class KernelData {
    private static final int MOST_KERNELS = 200;

    private record Entry(int position, String stream, KernelResult kernel) {
        double totalUs() {
            return kernel.timeUs() * (double) kernel.executions();
        }
    }

    private KernelData() {}

    /** The kernels that take the most time, in the scenario's order. */
    static List<Map<String, Object>> ofLongest(Result result) {
        List<Entry> all = new ArrayList<>();
        result.streams().forEach(stream -> stream.kernels()
                .forEach(kernel -> all.add(new Entry(all.size(), stream.name(), kernel))));
        return all.stream()
                .sorted(Comparator.comparingDouble(Entry::totalUs).reversed())
                .limit(MOST_KERNELS)
                .sorted(Comparator.comparingInt(Entry::position))
                .map(entry -> of(entry.stream(), entry.kernel()))
                .toList();
    }

    private static Map<String, Object> of(String stream, KernelResult kernel) {
        Map<String, Object> data = Json.object();
        data.put("name", kernel.name());
        data.put("stream", stream);
        data.put(
                "work",
                (kernel.spec().isDrawn() ? "up to " : "") + kernel.description().summary());
        data.put("cores", kernel.spec().largest().cores());
        data.put("executions", kernel.executions());
        data.put("time_us", kernel.timeUs());
        data.put("launch_us", kernel.launchUs());
        data.put("bound", kernel.bottleneck().bound());
        data.put("verdict", Verdict.of(kernel));
        data.put("tiling", kernel.description().tiling());
        data.put("reason", kernel.description().reason());
        data.put("flops", kernel.cubeFlops());
        data.put("peak_tflops", kernel.description().peakFlops() / 1e12);
        data.put("hbm_bytes", kernel.bytes(Channel.HBM_READ) + kernel.bytes(Channel.HBM_WRITE));
        data.put("l2_read_bytes", kernel.bytes(Channel.L2_READ));
        kernel.analytic().ifPresent(estimate -> {
            data.put("analytic_us", estimate.micros());
            data.put("terms", estimate.terms());
            data.put("branch", estimate.branch());
        });
        Map<Object, Object> pipes = new LinkedHashMap<>();
        kernel.pipes().forEach((pipe, times) -> pipes.put(pipe, ResultJson.pipe(times)));
        data.put("pipes", pipes);
        return data;
    }
}
