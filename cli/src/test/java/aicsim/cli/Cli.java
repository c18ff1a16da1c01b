package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.input.Documents;
import aicsim.input.Value;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** The outcome of one command line, run in this process. */
public record Cli(int status, String out, String err) {
    /** Arguments may be strings or paths. */
    public static Cli run(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.execute(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(args).map(Object::toString).toArray(String[]::new));
        return new Cli(status, out.toString(), err.toString());
    }

    /** The JSON that a successful command printed, at a path such as {@code streams.0.time_us}. */
    public Value json(String path) {
        assertThat(status).as(err).isZero();
        Value value = Documents.yaml("output", out);
        for (String key : path.isEmpty() ? new String[0] : path.split("\\.", -1)) {
            value = value.isList()
                    ? value.asList().get(Integer.parseInt(key))
                    : value.asFields().require(key);
        }
        return value;
    }

    public double number(String path) {
        return Double.parseDouble(json(path).asText());
    }
}
