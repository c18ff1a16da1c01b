package aicsim.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import aicsim.input.InputException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A digest of a sweep's input as it was understood, so that it does not depend on where the files lie. */
final class Fingerprint {
    private final MessageDigest digest;

    Fingerprint() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }

    /** Adds maps, lists, numbers and text. Each part carries its length, so no two inputs run together alike. */
    void add(Object plain) {
        if (plain instanceof Map<?, ?> map) {
            add(map.entrySet().stream()
                    .map(entry -> List.of(entry.getKey(), entry.getValue()))
                    .toList());
        } else if (plain instanceof List<?> list) {
            digest.update((list.size() + "[").getBytes(UTF_8));
            list.forEach(this::add);
        } else {
            String text = plain instanceof Double number ? Double.toHexString(number) : plain.toString();
            digest.update((text.length() + ":" + text).getBytes(UTF_8));
        }
    }

    /** Adds what can be read or else the fact that it cannot, which is for the rows concerned to explain. */
    void addIfReadable(Supplier<Object> plain) {
        try {
            add(plain.get());
        } catch (InputException e) {
            add("unreadable");
        }
    }

    String finish() {
        return HexFormat.of().formatHex(digest.digest());
    }
}
