package dev.tenon.yaml;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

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
    LIST,
    MAPPING,
    RECORD
  }

  public static List<Option> of(Class<?> record) {
    return Arrays.stream(record.getRecordComponents()).map(Option::new).toList();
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
      return list.getActualTypeArguments()[0] instanceof ParameterizedType
          ? Shape.MAPPING
          : Shape.LIST;
    }
    if (type == Text.class) {
      return Shape.TEXT;
    }
    if (type == Code.class) {
      return Shape.CODE;
    }
    if (type == Pairs.class) {
      return Shape.PAIRS;
    }
    if (type == boolean.class) {
      return Shape.FLAG;
    }
    if (type == Integer.class) {
      return Shape.COUNT;
    }
    return ((Class<?>) type).isEnum() ? Shape.CHOICE : Shape.RECORD;
  }

  /** The {@code T} of a {@code List<T>} or of a {@code List<Entry<T>>}. */
  public static Type element(Type type) {
    return type instanceof ParameterizedType outer
        ? element(outer.getActualTypeArguments()[0])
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
