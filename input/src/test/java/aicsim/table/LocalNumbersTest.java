package aicsim.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalNumbersTest {
    @TempDir
    Path folder;

    @Test
    void oneCellShowsTheDecimalCommaOfItsColumn() throws IOException {
        assertThat(measures("""
                        m;n;k;t
                        8192;8192;8192;2 634,125
                        4096;4096;4096;334,125
                        1024;1024;1024;10,125
                        """)).containsExactly("2634.125", "334.125", "10.125");
    }

    @Test
    void aLaterCommaShowsThatAPointGroupsThousands() throws IOException {
        assertThat(measures("m;n;k;t\n8192;8192;8192;2.634\n1024;1024;1024;10,5\n"))
                .containsExactly("2634", "10.5");
    }

    /** Rows are separated by slashes, and ! stands for a refusal. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "t;m/1,234;1/12.5;1             | 1234 12.5",
                "t;m/1.2345;1/1234.567;1/.5;1   | 1.2345 1234.567 .5",
                "t;m/1,650GHz;1/1,8 GHz;1       | 1.650GHz 1.8 GHz",
                "t;m/1,234E+3;1/-5,125;1        | 1.234E+3 -5.125",
                "t;m/1’234.567;1/1 234;1        | 1234.567 1234",
                "t;m/2.634;1/3.125;1/10,5;1     | ! ! 10.5",
                "t;m/2.634;1/3.125;1/1.000,5;1  | 2634 3125 1000.5",
                "t;m/2.634;1/1.5;1/2.5;1/3,5;1  | ! 1.5 2.5 !",
                "t;m/46.812;1/1,135;1           | ! !",
                "t;m/１６;1/１０．５;1           | 16 10.5",
                "t;m/334,125;1                  | !",
                "t;m/334,125;1/5;0,824          | 334.125 5",
                "t;m/334,125;10,5               | 334.125",
                "t\tm/1,234\t8,16               | !",
                "t;m/334,125;8,16/1;8,16,2      | ! 1",
                "t;m/2.634;1/5;10,5             | ! 5",
                "t;m;id/2.634;10,5;1.2          | !",
                "t;m;ratio/2.634;8,16;0.824     | 2.634",
                "t,m/2.634,\"8,16\"             | 2.634",
                "t,m/2.634,\"0,824\"            | !",
                "t,m/\"334,125\",0.824          | !",
            })
    void aMeasureIsReadAsItsTableShows(String table, String expected) throws IOException {
        assertThat(brief(measures(table.replace('/', '\n')))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "m;t/4.096;1/1.048.576;1 | 4096 1048576",
                "m;t/4.096;10,5/4.000;1  | 4096 4000",
                "m;t/4.000;1/4096.000;1  | 4.000 4096.000",
                "m;t/4.096;1/16.0;1      | ! 16.0",
                "m;t/4,000;0.824         | 4000",
                "m;t/4.000;0.824         | !",
                "m,t/\"4,000\",1         | 4000",
                "m,t/1.500MiB,1          | 1.500MiB"
            })
    void soIsACount(String table, String expected) throws IOException {
        assertThat(brief(TableFiles.readings(write(table.replace('/', '\n')), row -> row.wholeNumber("m"))))
                .isEqualTo(expected);
    }

    @Test
    void theOddCellIsRefusedWithBothCellsAndTheirLines() throws IOException {
        List<String> read = measures("m;t\n1;10,5\n1;12.5\n1;13.5\n");

        assertThat(read.get(0)).contains("t.csv:2: t: '10,5' shows a decimal comma, but '12.5' (t, line 3)");
        assertThat(read.subList(1, 3)).containsExactly("12.5", "13.5");
    }

    @Test
    void aLongTableIsSettledAndContradictedAtAnyDistance() throws IOException {
        int rows = LocalNumbers.FIRST_ROWS + 5;

        assertThat(measures("m;t\n" + "1;334,125\n".repeat(rows) + "1;0,5\n")).containsOnly("334.125", "0.5");
        assertThat(measures("m;t\n" + "1;1.5\n".repeat(rows) + "1;0,5\n").get(rows))
                .contains(":" + (rows + 2) + ": t: '0,5'", "'1.5' (t, line 2)");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aPipeIsReadLikeAFile() throws IOException, InterruptedException {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Process writer =
                new ProcessBuilder("cp", write("m;t\n1;334,125\n1;0,5\n").toString(), pipe.toString()).start();

        assertThat(TableFiles.readings(pipe, row -> row.number("t"))).containsExactly("334.125", "0.5");
        assertThat(writer.waitFor()).isZero();
    }

    /** The exception is a column with nothing but whole numbers grouped by points, which is also one of decimals. */
    @Property(seed = "12", tries = 600)
    void numbersOfOneLocaleReadBackOrAreRefused(
            @ForAll("columns") List<BigDecimal> numbers,
            @ForAll("formats") DecimalFormat format,
            @ForAll("separators") String separator)
            throws IOException {
        List<String> cells = numbers.stream().map(format::format).toList();
        StringBuilder table = new StringBuilder("m" + separator + "t\n");
        cells.forEach(cell -> table.append("1" + separator + '"' + cell + "\"\n"));
        boolean passesForPoints = format.getDecimalFormatSymbols().getGroupingSeparator() == '.'
                && cells.stream().allMatch(cell -> cell.matches("\\d+(\\.\\d{3})?"));
        boolean hasProof = cells.stream().anyMatch(cell -> cell.matches("0[.,]\\d{3,}|.*\\D.*[.,]\\d{1,2}"));
        Path file = Files.writeString(Files.createTempFile("numbers", ".csv"), table);
        try {
            List<String> read = TableFiles.readings(file, row -> row.number("t"));
            for (int row = 0; row < numbers.size(); row++) {
                if (passesForPoints) {
                    assertThat(read.get(row)).isEqualTo(cells.get(row));
                } else if (read.get(row).startsWith("!") && !hasProof) {
                    assertThat(read.get(row)).contains("is ambiguous");
                } else {
                    assertThat(new BigDecimal(read.get(row))).isEqualByComparingTo(numbers.get(row));
                }
            }
        } finally {
            Files.delete(file);
        }
    }

    @Provide
    Arbitrary<List<BigDecimal>> columns() {
        Arbitrary<Long> digits = Arbitraries.of(999L, 999_999L, 9_999_999_999L)
                .flatMap(max -> Arbitraries.longs().between(max / 1000, max));
        return Combinators.combine(digits, Arbitraries.of(0, 1, 3, 4))
                .as((unscaled, places) -> BigDecimal.valueOf(unscaled, places))
                .list()
                .ofMinSize(1)
                .ofMaxSize(4);
    }

    @Provide
    Arbitrary<DecimalFormat> formats() {
        return Combinators.combine(
                        Arbitraries.of("en-US", "zh-CN", "de-DE", "de-CH", "fr-FR", "ru-RU", "pt-BR"),
                        Arbitraries.of("0.####", "#,##0.####", "#,##0.000#"))
                .as((tag, pattern) -> new DecimalFormat(pattern, new DecimalFormatSymbols(Locale.forLanguageTag(tag))));
    }

    @Provide
    Arbitrary<String> separators() {
        return Arbitraries.of(",", ";", "\t");
    }

    private static String brief(List<String> readings) {
        return String.join(
                " ",
                readings.stream().map(text -> text.startsWith("!") ? "!" : text).toList());
    }

    private List<String> measures(String table) throws IOException {
        return TableFiles.readings(write(table), row -> row.number("t"));
    }

    private Path write(String table) throws IOException {
        return Files.writeString(folder.resolve("t.csv"), table);
    }
}
