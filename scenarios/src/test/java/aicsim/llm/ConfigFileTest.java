package aicsim.llm;

import static aicsim.llm.Models.DEEPSEEK_V2_LITE;
import static aicsim.llm.Models.DEEPSEEK_V3;
import static aicsim.llm.Models.GEMMA_4_31B;
import static aicsim.llm.Models.GPT_OSS_20B;
import static aicsim.llm.Models.LLAMA_3_8B;
import static aicsim.llm.Models.MIXTRAL;
import static aicsim.llm.Models.QWEN_2_5_7B;
import static aicsim.llm.Models.QWEN_3_30B;
import static aicsim.llm.Models.QWEN_3_SMALL;
import static aicsim.llm.Models.decode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import aicsim.hardware.chip.DataType;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigFileTest {
    private Models models;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        models = new Models(folder);
    }

    @Test
    void parametersAreThosePublished() {
        assertThat(models.config(LLAMA_3_8B).model().parameters()).isEqualTo(8_030_261_248.0);
        assertThat(models.config(QWEN_2_5_7B).model().parameters()).isEqualTo(7_615_616_512.0);
        assertThat(models.config(MIXTRAL).model().parameters()).isEqualTo(46_702_792_704.0);
        assertThat(models.config(DEEPSEEK_V2_LITE).model().parameters()).isEqualTo(15_706_484_224.0);
        assertThat(models.config(QWEN_3_SMALL).model().parameters()).isEqualTo(596_049_920.0);
        assertThat(models.config(QWEN_3_30B).model().parameters()).isEqualTo(30_532_122_624.0);
        assertThat(models.config(DEEPSEEK_V3).model().parameters()).isEqualTo(671_026_419_200.0);
        assertThat(models.config(GPT_OSS_20B).model().parameters()).isEqualTo(20_914_757_184.0);
        assertThat(models.config(GEMMA_4_31B).model().parameters()).isEqualTo(30_697_345_280.0);

        assertThat(models.config(MIXTRAL).model().activeParameters()).isCloseTo(12.9e9, within(0.05e9));
        assertThat(models.config(QWEN_3_30B).model().activeParameters()).isCloseTo(3.3e9, within(0.1e9));
        assertThat(models.config(DEEPSEEK_V3).model().activeParameters()).isCloseTo(37e9, within(1e9));
    }

    @Test
    void aNestedTextModelIsLoadedInTheOuterType() {
        ConfigFile nested = models.config(
                "'dtype': 'float16', 'vision_config': {'hidden_size': 8}, 'text_config': {'dtype': 'float32', "
                        + QWEN_2_5_7B + "}");

        assertThat(nested.model().parameters()).isEqualTo(7_615_616_512.0);
        assertThat(nested.storedType()).isEqualTo(DataType.FP16);
        assertThat(nested.warnings()).singleElement().asString().contains("fp32", "fp16");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mistral | 'sliding_window': 4096                                                    | 32
            mistral | 'sliding_window': null                                                    | 0
            qwen2   | 'sliding_window': 4096                                                    | 0
            qwen2   | 'sliding_window': 4096, 'use_sliding_window': true, 'max_window_layers': 28 | 4
            gemma2  | 'sliding_window': 4096                                                    | 16
            cohere2 | 'sliding_window': 4096, 'sliding_window_pattern': 4                       | 24
            """)
    void withoutAListTheSlidingLayersFollowFromTheOtherKeys(String type, String keys, int sliding) {
        assertThat(models.config(LLAMA_3_8B.replace("llama", type) + ", " + keys)
                        .model()
                        .layers)
                .filteredOn(layer -> layer.window() == 4096)
                .hasSize(sliding);
    }

    @Test
    void expertsMayBeListedByLayerAndCountedInGemmasWords() {
        String listed = MIXTRAL.replace("num_experts_per_tok", "top_k_experts") + ", 'moe_layer_freq': [0, 0"
                + ", 1".repeat(30) + "]";

        assertThat(models.rank(listed, decode(1, 1, 1, 8)).layers())
                .extracting(Layer::name, Layer::count)
                .containsExactly(tuple("MoE layer", 30), tuple("dense layer", 2), tuple("output head", 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'index_topk': 2048                   | sparse attention is not modelled
            'linear_num_key_heads': 16           | linear attention is not modelled
            'num_kv_shared_layers': 20           | a cache that layers share is not modelled
            'layer_types': ['full_attention']    | has 1 entries, but num_hidden_layers is 32
            """)
    void whatWouldComeOutWrongIsRefused(String key, String message) {
        assertThatThrownBy(() -> models.config(LLAMA_3_8B + ", " + key).model()).hasMessageContaining(message);
    }

    @Test
    void anUnknownKindOfLayerIsRefusedByNameAndAnUnknownModelWarnedOf() {
        assertThatThrownBy(() -> models.config(GPT_OSS_20B.replace("sliding_attention", "linear_attention"))
                        .model())
                .hasMessageContaining("linear attention is not modelled");
        assertThat(models.config(MIXTRAL.replace("mixtral", "other")).warnings())
                .singleElement()
                .asString()
                .contains("'other'");
    }
}
