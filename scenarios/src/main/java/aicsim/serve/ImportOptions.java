package aicsim.serve;

import aicsim.input.Fields;
import aicsim.input.InputException;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Messages about a model name the options of {@code import}. A served model has keys in their place. */
final class ImportOptions {
    private static final Pattern OPTION = Pattern.compile("(?<!\\S)--(tp|ep|dtype|weight-dtype|kv-dtype|link-bw)\\b");

    private ImportOptions() {}

    static String asKeys(String message) {
        return OPTION.matcher(message).replaceAll(option -> ServeKeys.PREFIX + key(option.group(1)));
    }

    /** A refusal that begins with an option is placed where its key was written. */
    static <T> T asKeys(Fields keys, Supplier<T> ofModel) {
        try {
            return ofModel.get();
        } catch (InputException refusal) {
            String message = String.valueOf(refusal.getMessage());
            Matcher option = OPTION.matcher(message);
            if (option.lookingAt() && message.startsWith(": ", option.end())) {
                throw keys.error(key(option.group(1)), asKeys(message.substring(option.end() + 2)));
            }
            throw new InputException(asKeys(message));
        }
    }

    private static String key(String option) {
        return option.replace('-', '_');
    }
}
