package aicsim.llm;

import static aicsim.llm.Models.DEEPSEEK_V2_LITE;
import static aicsim.llm.Models.LLAMA_3_8B;
import static aicsim.llm.Models.MIXTRAL;
import static aicsim.llm.Models.decode;
import static aicsim.llm.Models.kernel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.hardware.chip.DataType;
import aicsim.input.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrecisionTest {
    private static final String ROUTED_EXPERTS_IN_INT4 = DEEPSEEK_V2_LITE + """
            , 'quantization_config': {'quant_method': 'compressed-tensors',
              'config_groups': {'g': {'targets': ['Linear'], 'input_activations': null,
                                      'weights': {'num_bits': 4, 'type': 'int', 'group_size': 32}}},
              'ignore': ['lm_head', 're:.*self_attn.*', 're:.*shared_experts.*', 're:.*mlp.(gate|up|down)_proj.*']}""";

    private Models models;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        models = new Models(folder);
    }

    /** The last column is the bytes of a matrix of 256 x 1024, which has 262,144 weights. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'quant_method': 'fp8', 'weight_block_size': [128, 128]  | FP8   | FP8   | false | 262208
            'quant_method': 'fp8', 'activation_scheme': 'static'    | FP8   | FP8   | true  | 262144
            'quant_method': 'awq', 'bits': 4, 'group_size': 128     | BF16  | INT4  | false | 136192
            'quant_method': 'gptq', 'bits': 8, 'group_size': -1     | BF16  | INT8  | false | 262912
            'quant_method': 'mxfp4'                                 | BF16  | MXFP4 | false | 139264
            'quant_method': 'modelopt', 'quant_algo': 'NVFP4'       | MXFP4 | MXFP4 | false | 147456
            'quantize': 'w8a16'                                     | BF16  | INT8  | false | 263168
            'quantize': 'W4A8_DYNAMIC', 'group_size': 256           | INT8  | INT4  | false | 133120
            'quantize': 'W8A8_MXFP8'                                | MXFP8 | MXFP8 | false | 270336
            'quant_method': 'compressed-tensors', 'config_groups': {'g': {'weights': {'num_bits': 8, 'type': 'int'}, 'input_activations': {'num_bits': 8, 'dynamic': true}}} | INT8 | INT8 | false | 263168
            """)
    void eachSchemeGivesItsTypesAndScales(
            String scheme, DataType inputs, DataType weights, boolean isStatic, double bytes) {
        Quantisation read = precision(LLAMA_3_8B + ", 'quantization_config': {" + scheme + "}")
                .of(0, Projection.DOWN);

        assertThat(List.of(read.inputs(), read.weights(), read.isStatic(), read.bytes(256, 1024)))
                .isEqualTo(List.of(inputs, weights, isStatic, bytes));
    }

    @Test
    void modelOptimizersFileGivesTheProjectionsAndTheCache() {
        models.write("hf_quant_config.json", "'quantization': {'quant_algo': 'FP8', 'kv_cache_quant_algo': 'FP8'}");
        Rank rank = models.rank(LLAMA_3_8B, decode(1, 1, 1, 1000));

        assertThat(kernel(rank, "qkv_proj")).contains("dtype=fp8");
        assertThat(kernel(rank, "attention")).contains("dtype=bf16", "dtype_kv=fp8");
        assertThat(rank.cacheBytes()).isEqualTo(1000 * 65536.0);
        assertThat(precision(LLAMA_3_8B, given(DataType.BF16, null, null)).cache())
                .isEqualTo(DataType.BF16);
        assertThat(precision(LLAMA_3_8B, given(null, null, DataType.INT8)).cache())
                .isEqualTo(DataType.INT8);
    }

    @Test
    void aNeighbourOfAnotherModelInTheFolderIsNotRead() {
        models.write("a_hf_quant_config.json", "'quantization': {'quant_algo': 'FP8'}");

        assertThat(Stream.of("a_config.json", "b_config.json")
                        .map(name -> new Precision(new ConfigFile(models.write(name, LLAMA_3_8B)), Models.AS_STORED))
                        .map(precision -> precision.of(0, Projection.QKV).weights()))
                .containsExactly(DataType.FP8, DataType.BF16);
    }

    @Test
    void modelSlimsDescriptionGivesEachModuleItsOwnType() {
        StringBuilder types = new StringBuilder("'kv_quant_type': 'C8', 'fa_quant_type': null");
        for (int layer = 0; layer < 32; layer++) {
            String prefix = ", 'model.layers." + layer;
            types.append(prefix + ".self_attn.q_proj.weight': 'W8A8'" + prefix + ".self_attn.o_proj.weight': 'W8A8'")
                    .append(prefix + ".mlp.gate_proj.weight': 'W8A8_DYNAMIC'")
                    .append(prefix + ".mlp.down_proj.weight': '" + (layer < 5 ? "FLOAT'" : "W8A8_DYNAMIC'"));
        }
        models.write("quant_model_description.json", types.toString());
        Rank rank = models.rank(LLAMA_3_8B, decode(1, 1, 1, 8));

        assertThat(rank.layers())
                .extracting(Layer::name, Layer::count)
                .startsWith(tuple("dense layer", 27), tuple("dense layer, as layer 0", 5));
        assertThat(kernel(rank, "o_proj_quant")).contains("fn=static_quant");
        assertThat(kernel(rank, "down_proj_quant")).contains("fn=quant");
        assertThat(kernel(rank.layers().get(1), "down_proj")).contains("dtype=bf16");
        assertThat(rank.precision().cache()).isEqualTo(DataType.INT8);
        assertThatThrownBy(() -> models.rank(MIXTRAL, decode(1, 1, 1, 8)).layers())
                .hasMessageContaining("does this describe another model?");
    }

    @Test
    void exclusionsHoldForTheUsersTypesToo() {
        for (Precision.Given given : List.of(Models.AS_STORED, given(null, DataType.INT4, null))) {
            Rank rank = models.rank(ROUTED_EXPERTS_IN_INT4, decode(1, 1, 1, 8), given, "Ascend910B2");
            double routed = 26.0 * 64 * 3 * 2048 * 1408;

            // Half a byte, and a 16-bit scale for every 32. The norms are not counted.
            assertThat(rank.weightBytes(rank.layers()))
                    .isCloseTo(2 * (15_706_484_224.0 - routed) + routed * (0.5 + 2.0 / 32), withinPercentage(0.01));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            model.layers.*.self_attn                   | 3  | QKV             | true
            model.layers.*.mlp.gate                    | 3  | GATE_UP         | false
            gate                                       | 3  | EXPERTS_GATE_UP | false
            down_proj                                  | 3  | DOWN            | true
            model.layers.1                             | 1  | DOWN            | true
            model.layers.1.                            | 10 | DOWN            | false
            model.language_model.layers.1.self_attn*   | 1  | OUTPUT          | true
            model.visual.blocks.1.mlp.down_proj        | 1  | DOWN            | false
            re:.*mlp.gate$                             | 1  | GATE_UP         | false
            re:(?!.*experts).*                         | 1  | QKV             | true
            """)
    void anExclusionMatchesWholePartsOfAName(String pattern, int layer, Projection projection, boolean matches) {
        assertThat(ModulePattern.read(Value.ofOption("ignore", pattern)).matches(projection.modulesIn(layer)))
                .isEqualTo(matches);
    }

    @Test
    void anExpressionThatNeverEndsIsRefused() {
        ModulePattern endless = ModulePattern.read(Value.ofOption("ignore", "re:" + ".*".repeat(30) + "!"));

        assertThatThrownBy(() -> endless.matches(Projection.QKV.modulesIn(0)))
                .hasMessageContaining("takes over 100000 steps");
    }

    @Test
    void anUnknownSchemeNeedsTheUsersTypesAndKeepsItsExclusions() {
        String unknown =
                LLAMA_3_8B + ", 'quantization_config': {'quant_method': 'new', 'ignored_layers': ['self_attn']}";
        Precision given = precision(unknown, given(DataType.INT8, null, null));

        assertThatThrownBy(() -> precision(unknown).of(0, Projection.DOWN)).hasMessageContaining("give --dtype");
        assertThat(given.of(0, Projection.DOWN).inputs()).isEqualTo(DataType.INT8);
        assertThat(given.of(0, Projection.QKV).inputs()).isEqualTo(DataType.BF16);
    }

    private static Precision.Given given(DataType inputs, DataType weights, DataType cache) {
        return new Precision.Given(
                Optional.ofNullable(inputs), Optional.ofNullable(weights), Optional.ofNullable(cache));
    }

    private Precision precision(String text) {
        return precision(text, Models.AS_STORED);
    }

    private Precision precision(String text, Precision.Given given) {
        return new Precision(models.config(text), given);
    }
}
