package aicsim.serve.request;

import static aicsim.serve.request.RequestsTest.all;
import static aicsim.serve.request.RequestsTest.arrivals;
import static aicsim.serve.request.RequestsTest.lengths;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.input.Place;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the texts of files, a tilde ends a line. */
class TraceReaderTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TIMESTAMP,ContextTokens,GeneratedTokens\r~2023-12-31 23:59:59.1234567,600,7\r~2024-01-01 00:00:01.1234567,20,9",
                "TIMESTAMP,ContextTokens,GeneratedTokens~2024-05-12 00:00:00.000000+00:00,600,7~2024-05-12 08:00:02+08:00,20,9",
                "TIMESTAMP,NumImages,ContextTokens,GeneratedTokens~2024-10-15T12:00:00.269Z,1,600,7~2024-10-15T12:00:02.269Z,0,20,9",
                "Timestamp,Session ID,Elapsed time,Model,Request tokens,Response tokens,Total tokens~5,a,3,M,600,7,607~7,b,1,M,20,9,29",
                "arrived_at,num_prefill_tokens,num_decode_tokens~0.0,600,7~2.0,20,9",
                "Arrival (ms);Prompt tokens;Completion tokens~0,5;600;7~2000,5;20;9",
                "time_ns,input_tokens,output_tokens~1700000000000000001,600,7~1700000002000000001,20,9",
                "arrival_s,input_len,output_len~3,20,9~1,600,7",
                "\uFEFF{'time_us': 0, 'input_tokens': 600, 'output_tokens': 7}\r~~{'output_tokens': 9, 'input_tokens': 20.0, 'time_us': 2e6}~"
            })
    void everyFormGivesTheSameRequests(String text) throws IOException {
        Requests requests = read(text, "");
        assertThat(arrivals(requests)).containsExactly(0.0, 2.0);
        assertThat(lengths(requests, 1)).containsExactly("600/7", "20/9");
        assertThat(requests.skippedRows()).isZero();
    }

    @Test
    void mooncakeCountsMillisecondsAndBlocksOf512() throws IOException {
        String text = "{'timestamp': 0, 'input_length': 1025, 'output_length': 1, 'hash_ids': [0, 1, 2]}~"
                + "{'timestamp': 1500, 'input_length': 600, 'output_length': 5, 'hash_ids': [0, 3]}";
        Requests requests = read(text, "");
        assertThat(all(requests, 1))
                .containsExactly(
                        new Request(0, 0, 1025, 1, LongList.of(0, 1, 2), 512),
                        new Request(1, 1.5, 600, 5, LongList.of(0, 3), 512));
        assertThat(warnings(requests)).singleElement().asString().contains("read in ms, as in Mooncake's");
        assertThat(all(Requests.read(Fields.of(Place.of("result"), requests.toPlain()), Path.of(""), false), 1))
                .isEqualTo(all(requests, 1));
        assertThat(arrivals(read(text, ", unit: s"))).containsExactly(0.0, 1500.0);
    }

    @Test
    void bailianCountsSecondsAndBlocksOf16() throws IOException {
        String text = "{'chat_id': 1, 'timestamp': 1, 'input_length': 33, 'output_length': 1, 'hash_ids': [4, 5, 9]}~"
                + "{'chat_id': 2, 'timestamp': 61, 'input_length': 16, 'output_length': 5, 'hash_ids': [4]}";
        Request second = new Request(1, 60, 16, 5, LongList.of(4), 16);
        assertThat(all(read(text, ""), 1)).endsWith(second);

        String stripped = text.replaceAll("'chat_id': \\d, ", "");
        assertThatThrownBy(() -> read(stripped, "")).hasMessageContaining("unit: is required");
        assertThat(all(read(stripped, ", unit: s"), 1)).endsWith(second);
    }

    @Test
    void idsThatFitNoBlockAreNotUsed() throws IOException {
        Requests requests =
                read("{'time_s': 0, 'input_length': 100, 'output_length': 1, 'hash_ids': [1, 2, 3, 4, 5]}", "");
        assertThat(all(requests, 1).get(0).prefixIds().toLongArray()).isEmpty();
        assertThat(warnings(requests)).singleElement().asString().contains("hash_ids is not used");
    }

    @Test
    void unusableRowsAreCountedByCause() throws IOException {
        Requests requests = read(
                "time_s,input_tokens,output_tokens~1,10,0~2,20,2~3,0,3~4,n/a,4~soon,50,5~6,60,6~7,1,313,7~Total,140,20~8,80,8",
                "");
        assertThat(lengths(requests, 1)).containsExactly("20/2", "60/6", "80/8");
        assertThat(arrivals(requests)).containsExactly(0.0, 4.0, 6.0);
        assertThat(requests.skippedRows()).isEqualTo(6);
        assertThat(warnings(requests))
                .satisfiesExactly(
                        text -> assertThat(text).contains("trace:2: skipped 2 rows with 0 tokens"),
                        text -> assertThat(text).contains("trace:5: skipped 1 row with no usable length", "'n/a'"),
                        text -> assertThat(text).contains("trace:6: skipped 1 row with no usable time", "'soon'"),
                        text -> assertThat(text).contains("trace:8: skipped 2 rows", "4 cells"));
    }

    @Test
    void neitherAPoorFirstLineNorACutLastOneSpoilsTheRest() throws IOException {
        Requests requests = read(
                "{'input_length': 1, 'output_length': 1}~{'time_s': 1, 'input_length': 2, 'output_length': 2}~"
                        + "{'time_s': 4, 'input_length': 3, 'output_length': 3, 'hash_ids': [7.0]}~{'time_s': 5, 'inp",
                "");
        assertThat(all(requests, 1))
                .containsExactly(
                        new Request(0, 0, 2, 2, LongList.of(), 0), new Request(1, 3, 3, 3, LongList.of(7), 512));
        assertThat(warnings(requests))
                .satisfiesExactly(
                        text -> assertThat(text).contains("trace:1: skipped 1 row", "time_s is missing"),
                        text -> assertThat(text).contains("trace:4: skipped 1 row", "broken JSON"));
    }

    @Test
    void countTakesUsableRowsAndReadsNoFurther() throws IOException {
        Requests requests = read("time_s,input_tokens,output_tokens~1,10,0~2,20,2~3,30,3~0,40,4~bad,,", ", count: 2");
        assertThat(lengths(requests, 1)).containsExactly("20/2", "30/3");
        assertThat(requests.skippedRows()).isEqualTo(1);
    }

    @Test
    void aTraceWithoutTimesTakesThemFromTheRate() throws IOException {
        Requests requests = read("num_prefill_tokens,num_decode_tokens,num_total_tokens~5,1,6~7,2,9", ", rate: 2/s");
        assertThat(lengths(requests, 1)).containsExactly("5/1", "7/2");
        assertThat(arrivals(requests).get(1)).isStrictlyBetween(0.0, 1.0);
        assertThat(warnings(requests)).singleElement().asString().contains("arrivals are Poisson");
    }

    @Test
    void theExampleIsClean() {
        Requests requests = RequestsTest.read("file: requests.csv", Path.of("examples", "serve"));
        assertThat(requests.count()).isEqualTo(200);
        assertThat(warnings(requests)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    timestamp,input_tokens,output_tokens~1,1,1 | "" | unit: is required
                    times,input_tokens,output_tokens~1,1,1 | "" | unit: is required
                    arrivals,input_tokens,output_tokens~1,1,1 | "" | unit: is required
                    {'timestamp': 0.5, 'input_length': 9, 'output_length': 1, 'hash_ids': [0]} | "" | unit: is required
                    time_ms,input_tokens,output_tokens~1,1,1 | , unit: s | contradicts the name
                    time_s,input_tokens,output_tokens~0,1,1~1e30,1,1 | "" | limit of 10 years
                    time,input_tokens,output_tokens~01/02/2024 10:00,1,1 | "" | with the year first
                    time,input_tokens,output_tokens~2023-02-29 10:00,1,1 | "" | no such date
                    time_s;input_tokens;output_tokens~1;5;1~2;6;1~3;1.313;1 | "" | '1.313' is ambiguous
                    time_s,input_tokens,prompt_tokens,output_tokens~1,1,1,1 | "" | could each be the input's length
                    time_s,input_tokens,output_tokens~1,1,0 | "" | 1 of 1 rows have 0 tokens
                    time_s,input_tokens,output_tokens~1,1,1~2,x,1~3,y,1 | "" | 2 of 3 rows have no usable length
                    time_s,input_tokens,output_tokens | "" | has no requests
                    a,b~1,2 | "" | expected a header with input_tokens
                    {'a': 1} | "" | expected the keys input_tokens
                    """)
    void refuses(String text, String keys, String message) {
        assertThatThrownBy(() -> read(text, keys))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    private Requests read(String text, String keys) throws IOException {
        Files.writeString(folder.resolve("trace"), text.replace('~', '\n').replace('\'', '"'));
        return RequestsTest.read("file: trace" + keys, folder);
    }

    private static List<String> warnings(Requests requests) {
        return requests.warnings().messages();
    }
}
