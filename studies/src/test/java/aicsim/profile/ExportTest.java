package aicsim.profile;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Presets;
import aicsim.input.Documents;
import aicsim.kernel.attention.AttentionOp;
import aicsim.table.TableWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ExportTest {
    private static final String HEADER = "Name,Type,Accelerator Core,Duration(us),HF32 Eligible,Input Shapes,"
            + "Input Data Types,Input Formats,Output Shapes,Output Data Types,Output Formats\n";

    private final List<Task> tasks = new ArrayList<>();
    private final List<Omission> omissions = new ArrayList<>();
    private GivenWork given = GivenWork.NONE;

    @Property(seed = "1", tries = 60)
    void aMatmulIsReadBackFromItsOperands(
            @ForAll @IntRange(min = 1, max = 99) int m,
            @ForAll @IntRange(min = 100, max = 199) int n,
            @ForAll @IntRange(min = 200, max = 299) int k,
            @ForAll boolean transA,
            @ForAll boolean transB)
            throws IOException {
        String a = transA ? k + "," + m : m + "," + k;
        String b = transB ? n + "," + k : k + "," + n;
        TaskKernel matmul = kernel("MatMulV3", a + ";" + b, "DT_BF16;DT_BF16", m + "," + n, "FLOAT");

        assertThat(spell(matmul))
                .isEqualTo(
                        "op=matmul m=%d n=%d k=%d dtype=bf16 dtype_out=fp32 trans_a=%b trans_b=%b nd2nz=none",
                        m, n, k, transA, transB);
        assertThat(matmul.guesses()).isEmpty();
    }

    @Test
    void whatTheShapesLeaveOpenIsMarked() throws IOException {
        TaskKernel linear = kernel("MatMulV2", "8,64;64,64;64", "FLOAT16;FLOAT16;FLOAT16", "8,64", "FLOAT16");

        assertThat(spell(linear)).contains("trans_a=false trans_b=true");
        assertThat(linear.note()).isEqualTo("guess: the shapes leave trans_b open; guess: the bias is left out");
    }

    @Test
    void batchesMultiplyAndASharedOperandIsBroadcast() throws IOException {
        assertThat(spell(kernel("BatchMatMulV2", "2,3,8,32;2,3,32,16", "FLOAT;FLOAT", "2,3,8,16", "FLOAT")))
                .contains("m=8 n=16 k=32 batch=6 dtype=fp32");
        assertThat(spell(kernel("BatchMatMul", "5,8,32;32,16", "FLOAT;FLOAT", "5,8,16", "FLOAT")))
                .contains("batch=5 broadcast=b");
    }

    @Test
    void nzWeightsGiveTheirUnpaddedSizes() throws IOException {
        // [k = 100, n = 200] in blocks of 16 x 32.
        read(HEADER
                + row(
                        "QuantBatchMatmulV3",
                        "MIX_AIC",
                        "8,100;7,7,16,32;200",
                        "INT8;INT8;FLOAT",
                        "ND;FRACTAL_NZ;ND",
                        "8,200",
                        "DT_BF16"));

        assertThat(spell(tasks.get(0).kernel()))
                .isEqualTo("op=matmul m=8 n=200 k=100 dtype=int8 dtype_out=bf16 epilogue=dequant trans_a=false"
                        + " trans_b=false format_b=nz");
    }

    @Test
    void typesFollowScalesPackingAndHf32() throws IOException {
        assertThat(spell(kernel(
                        "WeightQuantBatchMatmulV2", "4,256;256,16;128", "FLOAT16;INT32;FLOAT16", "4,128", "FLOAT16")))
                .contains("n=128 k=256 dtype=fp16 dtype_b=int4");
        assertThat(spell(kernel(
                        "QuantBatchMatmulV4",
                        "4,64;64,32;4,2",
                        "FLOAT8_E4M3FN;FLOAT8_E5M2;FLOAT8_E8M0",
                        "4,32",
                        "DT_BF16")))
                .contains("dtype=mxfp8 dtype_out=bf16");
        read(HEADER
                + row("MatMul", "AI_CORE", "4,8;8,16", "FLOAT;FLOAT", "ND;ND", "4,16", "FLOAT")
                        .replace(",NO,", ",YES,"));
        assertThat(spell(tasks.get(0).kernel())).contains("dtype=hf32 dtype_out=fp32");
    }

    @Test
    void expertsGetEqualSharesAsAGuess() throws IOException {
        TaskKernel forward =
                kernel("GroupedMatmul", "10,64;4,64,32;;4", "DT_BF16;DT_BF16;FLOAT;INT64", "10,32", "DT_BF16");
        TaskKernel gradient = kernel("GroupedMatmul", "40,64;40,32;4", "DT_BF16;DT_BF16;INT64", "4,64,32", "DT_BF16");

        assertThat(spell(forward)).contains("m=10 n=32 k=64 group_list=3 3 2 2");
        assertThat(forward.note()).contains("group_list");
        assertThat(spell(gradient)).contains("m=64 n=32 k=10 batch=4", "trans_a=true");
    }

    @Test
    void vectorOperatorsKeepTheirRows() throws IOException {
        assertThat(spell(kernel("RmsNorm", "2,3,64;64", "DT_BF16;DT_BF16", "2,3,64;2,3,1", "DT_BF16;FLOAT")))
                .isEqualTo("op=vector fn=rms_norm m=6 n=64 dtype=bf16 dtype_out=bf16");
        assertThat(spell(kernel("SwiGlu", "6,128", "FLOAT16", "6,64", "FLOAT16")))
                .contains("fn=swiglu m=6 n=64");
        assertThat(spell(kernel("Add", ";", "FLOAT;FLOAT", "", "FLOAT"))).contains("fn=add m=1 n=1");
        assertThat(spell(kernel("Mul", ";6,64", "FLOAT;FLOAT", "6,64", "FLOAT")))
                .contains("input_b=scalar m=6 n=64");
        assertThat(spell(kernel("Sub", "6,64;6,1", "FLOAT;DT_BF16", "6,64", "FLOAT")))
                .contains("input_b=column bf16 m=6 n=64");
        assertThat(spell(kernel(
                        "RotaryPositionEmbedding",
                        "9,1,4,64;9,1,1,64;9,1,1,64",
                        "FLOAT;FLOAT;FLOAT",
                        "9,1,4,64",
                        "FLOAT")))
                .contains("fn=rope head_dim=64 m=9 n=256");
    }

    @Test
    void aCacheWriteMovesOnlyTheNewTokens() throws IOException {
        String pool = "3238,128,4,128";
        TaskKernel write = kernel(
                "ScatterPaKvCache",
                "12,4,128;" + pool + ";12;12,4,128;" + pool,
                "DT_BF16;DT_BF16;INT32;DT_BF16;DT_BF16",
                pool + ";" + pool,
                "DT_BF16;DT_BF16");

        assertThat(spell(write)).contains("m=48 n=128");
    }

    @Test
    void anUnknownOperatorOfTheVectorCoresKeepsItsTraffic() throws IOException {
        read(HEADER + row("Lerp", "AI_VECTOR_CORE", "8,64;8,64;8,64", "FLOAT;FLOAT;FLOAT", "ND", "8,64", "FLOAT"));

        assertThat(tasks.get(0).kernel().basis()).isEqualTo(TaskKernel.Basis.TRAFFIC);
        assertThat(spell(tasks.get(0).kernel())).contains("inputs={a=whole, b=whole, d=whole}", "m=1 n=512 dtype=fp32");
    }

    @Test
    void servingAttentionIsReadInItsThreeForms() throws IOException {
        given = new GivenWork(Optional.of(700L), Optional.empty());
        String latentPool = "1135,1,128,512";

        assertThat(spell(serving(Map.of(0, "12,32,128", 1, "3238,128,512", 2, "3238,128,512", 14, "12,288"))))
                .contains("heads=32 kv_heads=4 batch=12 q_len=1 kv_len=700 head_dim=128", "page_tokens=128");
        assertThat(spell(serving(Map.of(0, "100,4,128", 1, "100,1,128", 2, "100,1,128", 4, "2048,2048", 5, "3"))))
                .contains("heads=4 kv_heads=1 q_lens=34 33 33 head_dim=128", "causal=true");
        assertThat(spell(serving(Map.of(0, "4,16,1,512", 1, latentPool, 2, latentPool, 14, "4,64", 24, "4,16,1,64"))))
                .contains("heads=16 kv_heads=1 batch=4 q_len=1 kv_len=700 head_dim=576", "v_head_dim=512 latent=true");
    }

    @Test
    void withoutALengthACacheHoldsWhatTheRowsTimeAllows() throws IOException {
        TaskKernel decode = serving(Map.of(0, "12,32,128", 1, "3238,128,512", 2, "3238,128,512", 14, "12,288"));

        // In 12.5 us HBM delivers 10 MB, and a token of all 12 sequences has 12 x 2 x 512 x 2 bytes: 406 tokens.
        assertThat(decode.keys().get(AttentionOp.KV_LEN)).isBetween(380L, 406L);
        assertThat(decode.basis()).isEqualTo(TaskKernel.Basis.OWN_TIMES);
    }

    @Test
    void aDispatchTellsHowMuchOfTheExpertsBufferIsInUse() throws IOException {
        read(HEADER
                + row(
                        "MoeDistributeDispatchV2",
                        "MIX_AIV",
                        "12,2048;12,8",
                        "DT_BF16;INT32",
                        "ND",
                        "768,2048;;;16",
                        "DT_BF16;;;INT64")
                + row("GroupedMatmul", "AI_CORE", "768,2048;16,2048,128", "DT_BF16;DT_BF16", "ND", "768,128", "DT_BF16")
                + row(
                        "MoeDistributeCombineV2",
                        "MIX_AIV",
                        "768,2048;12,8",
                        "DT_BF16;INT32",
                        "ND",
                        "12,2048",
                        "DT_BF16"));

        assertThat(spell(tasks.get(0).kernel())).contains("tokens=12 hidden=2048 top_k=8", "ranks=8");
        assertThat(spell(tasks.get(1).kernel())).contains("m=96 ");
        assertThat(tasks.get(1).kernel().basis()).isEqualTo(TaskKernel.Basis.SHAPES);
        assertThat(spell(tasks.get(2).kernel())).contains("combine", "ranks=8");
    }

    @Test
    void cubesTimeBoundsTheRowsOfAPaddedBuffer() throws IOException {
        read("""
                Type,Duration(us),Block Dim,Input Shapes,Input Data Types,Output Shapes,Output Data Types,aic_mac_time(us)
                GroupedMatmul,52.2,20,"9216,7168;1,7168,4096",INT8;INT8,"9216,4096",INT32,2.9
                """);

        // 2.9 us x 1.5 GHz x 20 cores x 8192 MACs are 24 rows of 7168 x 4096, and so one whole block.
        assertThat(spell(tasks.get(0).kernel())).contains("m=16 ");
        assertThat(tasks.get(0).kernel().note()).contains("the buffer is padded");
    }

    @Test
    void theGradientOfAttentionFindsItsStatistics() throws IOException {
        assertThat(spell(kernel(
                        "FlashAttentionScoreGrad",
                        "96,1,512;96,1,128;96,1,128;96,1,512;96,96;1,8,96,8;1,8,96,8",
                        "DT_BF16;DT_BF16;DT_BF16;DT_BF16;BOOL;FLOAT;FLOAT",
                        "96,1,512",
                        "DT_BF16")))
                .contains("heads=8 kv_heads=2 q_len=96 kv_len=96 head_dim=64", "backward=true causal=true");
    }

    @Property(seed = "1", tries = 150)
    void whateverItsShapesARowIsAKernelOrHasAReason(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<String> operators =
                Documents.yaml("operators", Documents.resource(Operators.class, "operators.yaml"))
                        .asFields()
                        .values()
                        .stream()
                        .map(row -> row.key().split(" ", -1)[0])
                        .toList();
        List<String> shapes = Stream.generate(() -> random.ints(random.nextInt(5), 0, 9)
                        .mapToObj(pick -> List.of("0", "-1", "1", "1", "8", "8", "16", "128", "128")
                                .get(pick))
                        .collect(Collectors.joining(",")))
                .limit(1 + random.nextInt(3))
                .toList();
        IntFunction<String> some = count ->
                random.ints(count, 0, shapes.size()).mapToObj(shapes::get).collect(Collectors.joining(";"));
        String type = List.of("DT_BF16", "FLOAT", "INT8", "INT64", "BOOL").get(random.nextInt(5));
        int inputs = 1 + random.nextInt(random.nextBoolean() ? 4 : 31);
        int outputs = 1 + random.nextInt(4);
        List<String> rows = new ArrayList<>();
        for (String operator :
                Stream.concat(operators.stream(), Stream.of("Unheard")).toList()) {
            rows.add(row(
                    operator,
                    "MIX_AIV",
                    some.apply(inputs),
                    (type + ";").repeat(inputs - 1) + type,
                    "ND",
                    some.apply(outputs),
                    (type + ";").repeat(outputs - 1) + type));
        }
        read(HEADER + String.join("", rows));

        assertThat(tasks.size() + omissions.size()).isEqualTo(rows.size());
        assertThat(omissions).allMatch(omission -> !omission.reason().isBlank());
    }

    private TaskKernel serving(Map<Integer, String> shapes) throws IOException {
        String all = IntStream.range(0, 31)
                .mapToObj(at -> shapes.getOrDefault(at, ""))
                .collect(Collectors.joining(";"));
        return kernel("FusedInferAttentionScore", all, "DT_BF16;".repeat(30) + "DT_BF16", "1", "DT_BF16");
    }

    @Test
    void attentionIsReadInEachLayout() throws IOException {
        for (String qkv : List.of(
                "96,2,512;96,2,128;96,2,128", "2,8,96,64;2,2,96,64;2,2,96,64", "2,96,8,64;2,96,2,64;2,96,2,64")) {
            assertThat(spell(kernel("FlashAttentionScore", qkv, "FLOAT16;FLOAT16;FLOAT16", "2,8,96,8", "FLOAT")))
                    .isEqualTo("op=attention batch=2 heads=8 kv_heads=2 q_len=96 kv_len=96 head_dim=64 dtype=fp16");
        }
    }

    @Test
    void everyRowIsImportedOrHasAReason() throws IOException {
        String relu = row("Relu", "AI_VECTOR_CORE", "8", "FLOAT", "ND", "8", "FLOAT");
        Coverage coverage = read(HEADER
                        + relu
                        + row("MatMul", "AI_CORE", "80,4;8,5", "FLOAT;FLOAT", "ND;ND", "4,5", "FLOAT")
                        + "h,hcom_allReduce_,HCCL,5,N/A,N/A,N/A,N/A,N/A,N/A,N/A\n"
                        + "m,MatMul,AI_CORE,5,NO,NULL,NULL,NULL,NULL,NULL,NULL\n"
                        + relu.replace("AI_VECTOR_CORE", "AI_CPU")
                        + relu.replace("Relu,AI_VECTOR_CORE", "Conv2D,AI_CORE")
                        + relu.replace("FLOAT", "STRING")
                        + relu.replace("12.5", "N/A")
                        + relu.replace("12.5", "12,5")
                        + "cut,Relu")
                .coverage();

        assertThat(coverage.rows()).isEqualTo(10);
        assertThat(coverage.imported()).isEqualTo(1);
        assertThat(omissions.stream().map(omission -> omission.label().place().line() + " " + omission.reason()))
                .containsExactly(
                        "3 its shapes contradict each other: [80,4] x [8,5] cannot give [4,5]",
                        "4 the export gives no size for a collective",
                        "5 the export has no shapes or types for it",
                        "6 it does not run on the AI Cores: AI_CPU",
                        "7 the operator is not modelled",
                        "8 its type is not modelled: STRING",
                        "9 it has no duration: 'N/A'",
                        "10 a cell cannot be read: 12 cells where the header has 11; write numbers without separators,"
                                + " and quote text that has one",
                        "11 it has no duration: ''");
    }

    @Test
    void anAbsentMetricIsNotZero() throws IOException {
        read("""
                OP Type,Task Duration(us),Input Shapes,Input Data Types,Output Shapes,Output Data Types,\
                aicore_time(us),aic_mac_time(us),aiv_time(us),aiv_vec_time(us),aiv_mte2_time(us),aiv_mte3_time(us)
                Relu,3,8,FLOAT,8,FLOAT,0.0,0.0,2,0.5,N/A,0
                """);

        assertThat(tasks.get(0).pipeUs()).isEqualTo(Map.of(PipeKind.VECTOR, 0.5, PipeKind.MTE3, 0.0));
    }

    @Test
    void aSpreadsheetsDecimalCommasAndTotalsAreUnderstood() throws IOException {
        Coverage coverage = read("""
    \uFEFFStep 3
    type;duration (us);aiv_vec_ratio;Input Shapes;Input Data Types;Output Shapes;Output Data Types\r
    Relu;185,504;0,824;8,16;FLOAT;8,16;FLOAT\r
    Relu;185,504;;8,16;FLOAT;8,16;FLOAT\r
    ;371,008;0,8\r
    """).coverage();

        assertThat(spell(tasks.get(0).kernel())).contains("m=8 n=16");
        assertThat(coverage.totalUs()).isEqualTo(2 * 185.504);
        assertThat(omissions.get(0).reason()).contains("no task");
    }

    @Test
    void cycleCountsGiveAwayTheChip() throws IOException {
        // 10 blocks for 8 us at 1800 MHz, on 20 cores in a task of 10 us.
        ChipClues clues = read("""
                        Type,Accelerator Core,Duration(us),Block Num,aicore_time(us),aic_total_cycles,cube_utilization(%)
                        Custom,AI_CORE,10,10,8,144000,40
                        """).clues();

        assertThat(clues.against(Presets.get("Ascend910B3"))).isEmpty();
        assertThat(clues.against(Presets.get("Ascend910B2")).orElseThrow())
                .contains("20 cores at 1.8 GHz, like Ascend910B3", "has 24");
    }

    private static String spell(TaskKernel kernel) {
        return kernel.keys().toPlain().entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
    }

    private TaskKernel kernel(String type, String shapes, String types, String outShapes, String outTypes)
            throws IOException {
        read(HEADER + row(type, "AI_CORE", shapes, types, "", outShapes, outTypes));
        assertThat(omissions).isEmpty();
        return tasks.get(0).kernel();
    }

    private static String row(
            String type, String core, String shapes, String types, String formats, String outShapes, String outTypes) {
        return TableWriter.line(List.of(
                "k",
                type,
                core,
                "12.5",
                "NO",
                '"' + shapes + '"',
                types,
                formats,
                '"' + outShapes + '"',
                outTypes,
                "ND"));
    }

    private Export.Pass read(String text) throws IOException {
        tasks.clear();
        omissions.clear();
        Path file = Files.createTempFile("export", ".csv");
        try {
            return new Export(Files.writeString(file, text), Optional.empty(), Optional.empty(), given)
                    .read(Presets.get("Ascend910B4"), tasks::add, omissions::add);
        } finally {
            Files.delete(file);
        }
    }
}
