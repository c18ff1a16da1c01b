package aicsim.cli.json;

import aicsim.result.Caveats;
import aicsim.result.ServeResult;
import aicsim.result.field.Output;
import aicsim.result.field.ServeFields;
import aicsim.study.RateLimit;
import java.util.List;
import java.util.Map;

/** What {@code --find-rate} found. */
public final class RateLimitJson {
    private RateLimitJson() {}

    public static Map<String, Object> of(double share, List<RateLimit> limits) {
        Map<String, Object> json = Json.document();
        json.put("share", share);
        json.put("policies", limits.stream().map(RateLimitJson::limit).toList());
        return json;
    }

    private static Map<String, Object> limit(RateLimit limit) {
        Map<String, Object> json = Json.object();
        json.put("policy", limit.policy());
        json.put("unbounded", Double.isInfinite(limit.perSecond()));
        if (Double.isFinite(limit.perSecond())) {
            json.put("rate_per_s", limit.perSecond());
        }
        if (limit.perSecond() > 0) {
            json.put("at", trial(limit.best()));
        }
        limit.beyond().ifPresent(beyond -> json.put("beyond", trial(beyond)));
        json.put("caveats", Caveats.of(limit.best()));
        return json;
    }

    private static Map<String, Object> trial(ServeResult served) {
        Map<String, Object> json = Json.object();
        json.put("rate_per_s", served.spec().requests().perSecond().orElseThrow());
        json.put("good_share", served.goodShare());
        json.put("misses", served.misses());
        json.put("serve", ServeFields.TABLE.of(served, Output.JSON));
        return json;
    }
}
