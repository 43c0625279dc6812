package dev.tenon.format.typing;

import dev.tenon.value.Kind;
import dev.tenon.value.TypeDoubt;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a column turned out to be.
 *
 * @param readings one for each piece of evidence
 */
record InferredType(Kind kind, @Nullable TypeDoubt doubt, List<CellParsing> readings) {

  static InferredType of(Kind kind, ColumnEvidence column) {
    return new InferredType(
        kind, null, Collections.nCopies(column.parts().size(), CellParsing.of(kind)));
  }

  static InferredType doubted(TypeDoubt doubt, ColumnEvidence column) {
    return new InferredType(Kind.TEXT, doubt, of(Kind.TEXT, column).readings);
  }
}
