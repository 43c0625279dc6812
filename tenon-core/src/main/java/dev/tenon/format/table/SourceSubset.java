package dev.tenon.format.table;

import dev.tenon.plan.Source;
import dev.tenon.value.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Some of a source's rows, which keep the columns, files and notes of all of them. */
interface SourceSubset extends Source {
  Source all();

  @Override
  default List<Column> columns() {
    return all().columns();
  }

  @Override
  default List<Path> files() {
    return all().files();
  }

  @Override
  default List<String> notes() {
    return all().notes();
  }

  @Override
  default Optional<String> placeOf(String text, int column) {
    return all().placeOf(text, column);
  }

  @Override
  default List<List<String>> skippedLines() {
    return all().skippedLines();
  }
}
