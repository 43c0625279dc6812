package dev.tenon.editor;

import dev.tenon.problem.Problem;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What can be known of a pipeline without running it. A step is absent while its columns cannot be.
 */
public record PipelineOutline(List<Problem> problems, Map<String, Shape> steps) {

  /**
   * A step's columns, and those of its side tables.
   *
   * @param rows for a read
   */
  public record Shape(
      List<ColumnView> columns,
      Map<String, List<ColumnView>> sides,
      @Nullable Long rows,
      List<String> notes) {}

  /**
   * A column's name and type.
   *
   * @param doubt why it is text, although it nearly is something else
   */
  public record ColumnView(String name, String type, @Nullable Problem doubt) {}
}
