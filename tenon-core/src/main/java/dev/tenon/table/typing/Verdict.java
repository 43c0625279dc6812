package dev.tenon.table.typing;

import dev.tenon.value.Doubt;
import dev.tenon.value.Kind;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a column turned out to be.
 *
 * @param readings one for each piece of evidence
 */
record Verdict(Kind kind, @Nullable Doubt doubt, List<Reading> readings) {

  static Verdict of(Kind kind, Witnesses column) {
    return new Verdict(kind, null, Collections.nCopies(column.parts().size(), Reading.of(kind)));
  }

  static Verdict doubted(Doubt doubt, Witnesses column) {
    return new Verdict(Kind.TEXT, doubt, of(Kind.TEXT, column).readings);
  }
}
