package conformance;

import com.alibaba.fastjson.util.TypeUtils;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;

/** Reaches what RocketMQ 4 and 5 keep private, or keep under one name in different packages. */
final class Reflect {
    private Reflect() {}

    /** Calls the setter of each setting, which has RocketMQ's own name. One that the release lacks is an error. */
    static void configure(Object target, Map<String, Object> settings) throws ReflectiveOperationException {
        for (var setting : settings.entrySet()) {
            Method setter = Arrays.stream(target.getClass().getMethods())
                .filter(m -> m.getName().equalsIgnoreCase("set" + setting.getKey()) && m.getParameterCount() == 1)
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodException(target.getClass().getSimpleName() + " has no setting " + setting.getKey()));
            setter.invoke(target, TypeUtils.castToJavaBean(setting.getValue(), setter.getParameterTypes()[0]));
        }
    }

    /** Calls a getter without naming its result's type. */
    static Object call(Object target, String getter) throws ReflectiveOperationException {
        return target.getClass().getMethod(getter).invoke(target);
    }

    static Object get(Object target, String name) throws ReflectiveOperationException {
        return field(target, name).get(target);
    }

    static void set(Object target, String name, Object value) throws ReflectiveOperationException {
        field(target, name).set(target, value);
    }

    private static Field field(Object target, String name) throws NoSuchFieldException {
        Field field = FieldUtils.getField(target.getClass(), name, true);
        if (field == null) {
            throw new NoSuchFieldException(name);
        }
        return field;
    }
}
