package conformance;

import java.util.Map;
import org.apache.rocketmq.filter.FilterFactory;
import org.apache.rocketmq.filter.expression.EvaluationContext;
import org.apache.rocketmq.filter.expression.Expression;
import org.apache.rocketmq.filter.expression.MQFilterException;

/** SQL92 by rocketmq-filter, called as a broker calls it. */
final class Sql {
    private Sql() {}

    /** T, F, U for unknown, E for an exception, V for a value that is no boolean, or R if the parser refuses it. */
    static char verdict(String expression, Map<String, Object> properties) {
        Expression compiled;
        try {
            compiled = FilterFactory.INSTANCE.get("SQL92").compile(expression);
        } catch (MQFilterException refused) {
            return 'R';
        }
        try {
            Object result = compiled.evaluate(new EvaluationContext() {
                @Override
                public Object get(String name) {
                    return properties.get(name);
                }

                @Override
                public Map<String, Object> keyValues() {
                    return properties;
                }
            });
            return result == null ? 'U' : result instanceof Boolean truth ? (truth ? 'T' : 'F') : 'V';
        } catch (Exception failed) {
            return 'E';
        }
    }
}
