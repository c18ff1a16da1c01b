package aicsim.cli.report;

import aicsim.cli.json.Json;
import aicsim.input.Quantity;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The values of a swept key. Those of one quantity, such as 4TB/s and 4500GB/s, get numbers in one unit. */
final class SweptValues {
    private SweptValues() {}

    static Map<String, Object> of(List<String> written) {
        List<String> texts = written.stream().map(String::strip).toList();
        Map<String, Object> data = Json.object();
        data.put("texts", texts);
        Stream.of(Quantity.values())
                .filter(quantity -> !texts.isEmpty()
                        && texts.stream().allMatch(text -> quantity.parse(text).isPresent()))
                .findFirst()
                .ifPresent(quantity -> {
                    String unit = unitOf(texts, quantity);
                    BigDecimal one = quantity.parse("1" + unit).orElse(BigDecimal.ONE);
                    data.put("unit", unit);
                    data.put("numbers", texts.stream().map(text -> quantity.parse(text)
                            .orElseThrow()
                            .divide(one, MathContext.DECIMAL64)));
                });
        return data;
    }

    /** The largest that was written. */
    private static String unitOf(List<String> texts, Quantity quantity) {
        return texts.stream()
                .map(text -> text.replaceFirst("^.*[\\d.]\\h*", ""))
                .max(Comparator.comparing(unit -> quantity.parse("1" + unit).orElse(BigDecimal.ZERO)))
                .orElseThrow();
    }
}
