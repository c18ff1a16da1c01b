package aicsim.cli.report;

import static aicsim.cli.report.InBrowser.HOSTILE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A small command for each kind of page. Wherever one takes a name, it gets one that is awkward. */
enum Sample {
    RUN,
    STUDY,
    EXPLAINED,
    SERVED,
    SWEEP,
    TRIAGE,
    VALIDATION,
    TUNING;

    /** Streams whose names differ only after more letters than any label has. */
    static final String PREFILL = HOSTILE + "-of-a-model-whose-name-goes-on-and-on-prefill";

    static final String DECODE = HOSTILE + "-of-a-model-whose-name-goes-on-and-on-decode";

    /** Writes its inputs into the folder. */
    List<Object> command(Path folder) throws IOException {
        Path yaml = folder.resolve("input.yaml");
        Path csv = folder.resolve("input.csv");
        return switch (this) {
            case RUN -> List.of("matmul", "1024x1024x2048", "--json", "--set", "timing=ideal", "--set", "cores=6");
            case STUDY -> List.of("run", Files.writeString(yaml, """
                    chip: {base: Ascend950DT, cores: 6, name: "%1$s"}
                    streams:
                      - {name: "%2$s", core_ids: 0-2, repeat: 12, kernels: [{name: "%1$s", m: 16, n: 768, k: 512}]}
                      - {name: __proto__, core_ids: 2-4, repeat: 12, kernels: [{name: "{a|b}", m: 16, n: 768, k: 512}]}
                      - {name: "%3$s", core_ids: 4-5, repeat: 3, kernels: [{name: "=1+\\"1\\",2", m: 16, n: 512, k: 512}]}
                    """.formatted(HOSTILE, PREFILL, DECODE)), "--json");
            case EXPLAINED -> List.of("run", Files.writeString(yaml, """
                    chip: {base: Ascend950PR, cores: 2}
                    kernels:
                      - {name: "%1$s", op: attention, heads: 1, q_len: 256, kv_len: 1024, head_dim: 128, lookahead: 0}
                      - {name: add, op: vector, fn: add, m: 16, n: 1024}
                    """.formatted(HOSTILE)), "--json", "--explain");
            // One request runs at a time, for two steps of 100 ms. So the first tokens come at 0.1, 0.3, 0.5 and 0.7 s.
            case SERVED -> List.of("run", ServePageInput.write(folder, HOSTILE, """
                    max_num_seqs: 1, host_step: 100ms, slo: {ttft: 400ms, tpot: 1s},
                      requests: {rows: "0s 16 2; 0s 16 2; 0s 600 2; 0s 16 2; 0s 16 2"}"""), "--json");
            // From 4 tiles to 5, 4 cores need a second round.
            case SWEEP -> List.of("sweep", Files.writeString(yaml, """
                    timing: ideal
                    chip: {base: Ascend950DT, cores: 4}
                    kernels: [{m: 256, n: 256, k: 1024, base_m: 256, base_n: 256, l2: warm}]
                    sweep:
                      m: {from: 256, to: 1792, step: 256}
                      k: [1024, 2048]
                    """));
            case TRIAGE ->
                List.of(
                        "triage",
                        Files.writeString(csv, """
                    Name,Type,Duration(us),Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types
                    %1$s,MatMulV2,500,"256,512;512,1024",FLOAT16;FLOAT16,ND;ND,"256,1024",FLOAT16
                    layers.0.negate,Neg,25000,"64,4096",FLOAT16,ND,"64,4096",FLOAT16
                    other,%1$s,7,"8",FLOAT16,ND,"8",FLOAT16
                    """.formatted(HOSTILE)),
                        "--chip",
                        "Ascend910B2",
                        "--set",
                        "timing=ideal",
                        "--json");
            case VALIDATION ->
                List.of("validate", Files.writeString(csv, """
                    id,source,m,n,k,measured_us,note
                    close,%1$s,1024,1024,1024,7,
                    %1$s,lab,512,512,512,900,"@first call, with compilation"
                    broken,lab,0,512,512,5,
                    """.formatted(HOSTILE)), "--set", "timing=ideal");
            case TUNING -> List.of("tune", "128x256x256", "--json", "--set", "timing=ideal", "--set", "cores=2");
        };
    }
}
