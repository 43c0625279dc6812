package dev.tenon.format.csv;

import dev.tenon.format.ReadSettings;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.layout.LayoutStops;
import dev.tenon.format.layout.TableHead;
import java.io.Serializable;

/** How to read the rows below a text file's header. */
record BodyLayout(TextFile file, CsvDialect dialect, TableHead head, ReadSettings settings)
    implements Serializable {
  CellRange range() {
    return settings.range();
  }

  LayoutStops stops() {
    return new LayoutStops(new TextLines(file), settings.options().layout(), range());
  }
}
