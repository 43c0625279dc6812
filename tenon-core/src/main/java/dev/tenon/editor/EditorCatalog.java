package dev.tenon.editor;

import dev.tenon.compile.StepKinds;
import dev.tenon.expr.FunctionDefinition;
import dev.tenon.expr.Functions;
import dev.tenon.step.Step;
import dev.tenon.yaml.Doc;
import dev.tenon.yaml.Option;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps, their options and the functions, for forms and completion. */
public record EditorCatalog(List<StepKind> steps, List<FunctionHelp> functions) {

  /** The first option is the one that names the kind. */
  public record StepKind(String kind, String description, List<OptionHelp> options) {}

  /** A key of a step, or of a mapping within one. */
  public record OptionHelp(String key, String description, boolean required, Shape value) {}

  /** How a value is written; what else it has depends on that. */
  public record Shape(
      String shape,
      @Nullable List<String> choices,
      @Nullable Shape element,
      @Nullable List<OptionHelp> options) {}

  /** A function of the expression language. */
  public record FunctionHelp(
      String name,
      String topic,
      String signature,
      String description,
      String example,
      String result) {}

  public static EditorCatalog get() {
    return new EditorCatalog(
        StepKinds.ALL.stream().map(EditorCatalog::step).toList(),
        Functions.all().stream().map(EditorCatalog::function).toList());
  }

  private static StepKind step(Class<? extends Step> kind) {
    return new StepKind(Step.kindOf(kind), kind.getAnnotation(Doc.class).value(), options(kind));
  }

  private static FunctionHelp function(FunctionDefinition f) {
    return new FunctionHelp(
        f.name(), f.topic().title(), f.signature(), f.description(), f.example(), f.result());
  }

  private static List<OptionHelp> options(Class<?> record) {
    return Option.of(record).stream()
        .map(
            option ->
                new OptionHelp(
                    option.key(), option.description(), option.required(), shape(option.type())))
        .toList();
  }

  private static Shape shape(Type type) {
    Option.Shape shape = Option.shape(type);
    return new Shape(
        Option.word(shape),
        shape == Option.Shape.CHOICE ? Option.choices(type) : null,
        shape == Option.Shape.LIST || shape == Option.Shape.MAPPING
            ? shape(Option.element(type))
            : null,
        shape == Option.Shape.RECORD ? options((Class<?>) type) : null);
  }
}
