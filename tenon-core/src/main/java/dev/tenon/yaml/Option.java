package dev.tenon.yaml;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A component of a record, seen as the key that sets it. */
public record Option(RecordComponent component) {

  /** How a value is written. */
  public enum Shape {
    TEXT,
    CODE,
    FLAG,
    COUNT,
    CHOICE,
    PAIRS,
    PER_COLUMN,
    LIST,
    MAPPING,
    RECORD
  }

  /** The options of a record, with those of each {@link OptionGroup} in the group's place. */
  public static List<Option> of(Class<?> record) {
    List<Option> options = new ArrayList<>();
    for (RecordComponent component : record.getRecordComponents()) {
      options.addAll(isGroup(component) ? of(component.getType()) : List.of(new Option(component)));
    }
    return options;
  }

  /** The keys of some records' options. */
  public static Set<String> keysOf(Class<?>... records) {
    Set<String> keys = new LinkedHashSet<>();
    for (Class<?> record : records) {
      of(record).forEach(option -> keys.add(option.key()));
    }
    return keys;
  }

  /** Makes a record from values by key. An option that has none is null, false or empty. */
  public static <T> T build(Class<T> record, Map<String, ?> given) {
    RecordComponent[] components = record.getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    @Nullable Object[] values = new Object[components.length];
    for (int i = 0; i < values.length; i++) {
      types[i] = components[i].getType();
      Object value =
          isGroup(components[i])
              ? build(types[i], given)
              : given.get(new Option(components[i]).key());
      values[i] = value == null ? absent(types[i]) : value;
    }
    try {
      return record.getDeclaredConstructor(types).newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The options of a record that were given, by key: the inverse of {@link #build}. */
  public static Map<String, Object> given(Object record) {
    Map<String, Object> given = new LinkedHashMap<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        Object value = component.getAccessor().invoke(record);
        if (isGroup(component)) {
          given.putAll(given(value));
        } else if (value != null && !value.equals(absent(component.getType()))) {
          given.put(new Option(component).key(), value);
        }
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
    return given;
  }

  private static boolean isGroup(RecordComponent component) {
    return OptionGroup.class.isAssignableFrom(component.getType());
  }

  private static @Nullable Object absent(Class<?> type) {
    if (type == boolean.class) {
      return false;
    }
    return type == List.class ? List.of() : type == Map.class ? Map.of() : null;
  }

  /** {@code maxPerGroup} is {@code max_per_group}, and {@code static_} is {@code static}. */
  public String key() {
    StringBuilder key = new StringBuilder();
    for (char c : component.getName().replace("_", "").toCharArray()) {
      key.append(Character.isUpperCase(c) ? "_" + Character.toLowerCase(c) : c);
    }
    return key.toString();
  }

  public Type type() {
    return component.getGenericType();
  }

  public boolean required() {
    return component.isAnnotationPresent(Required.class);
  }

  public String description() {
    return component.getAnnotation(Doc.class).value();
  }

  public static Shape shape(Type type) {
    if (type instanceof ParameterizedType list) {
      return list.getRawType() == Map.class
              || list.getActualTypeArguments()[0] instanceof ParameterizedType
          ? Shape.MAPPING
          : Shape.LIST;
    }
    if (type == Text.class || type == String.class) {
      return Shape.TEXT;
    }
    if (type == Code.class) {
      return Shape.CODE;
    }
    if (type == Pairs.class) {
      return Shape.PAIRS;
    }
    if (type == PerColumn.class) {
      return Shape.PER_COLUMN;
    }
    if (type == boolean.class) {
      return Shape.FLAG;
    }
    if (type == Integer.class) {
      return Shape.COUNT;
    }
    return ((Class<?>) type).isEnum() ? Shape.CHOICE : Shape.RECORD;
  }

  /** The {@code T} of a {@code List<T>}, a {@code List<Entry<T>>} or a {@code Map<String, T>}. */
  public static Type element(Type type) {
    return type instanceof ParameterizedType outer
        ? element(outer.getActualTypeArguments()[outer.getActualTypeArguments().length - 1])
        : type;
  }

  public static List<String> choices(Type type) {
    return Arrays.stream(((Class<?>) type).getEnumConstants())
        .map(choice -> word((Enum<?>) choice))
        .toList();
  }

  /** {@code ONE_TO_MANY} is {@code one-to-many}. */
  public static String word(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
