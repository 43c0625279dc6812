package dev.tenon.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.option.WriteOptions;
import dev.tenon.plan.Source;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import dev.tenon.value.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that Tenon wrote can be added to, however much its rows look like other lines. */
class ExistingRowsTest extends FileFixture {
  /** Slashes part the lines, and bars the cells. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "day|amount/2024-01-05|1/pending|/2024-01-06|2",
        "name|town/Ann|York/Bob|Hull/Source: a letter|",
        "day|amount/2024-01-05|1/2024-01-06|2/unknown|",
        "name|town/Ann|York/name|town/Bob|Hull",
        "id|n/1|5/# 2|/3|6/4|7",
        "id|n|m/none|none|none/1|2|3/4|5|6/7|8|9",
        "id|n|m/1|2|3/4|5|6/7|8|9/a|b|c/2|3|4",
        "1|2.5/3|4.5/5|6.5",
        "shop|10|5/York|3|4/Hull|7|2",
        "# id|name/a|Ann/b|Bob",
        "id|note/1|a,1\nb,2\n3,c/2|d",
        "key|value/Name:|Ann/Town:|York/Age:|5",
        "id|path/1|C:\\a,b\\/2|x\\\"y",
      })
  void everyLineBelowTheHeaderIsARow(String table) {
    List<List<String>> lines =
        Arrays.stream(table.split("/", -1)).map(line -> List.of(line.split("\\|", -1))).toList();
    List<String> names = lines.get(0);
    List<List<String>> rows = lines.subList(1, lines.size());
    for (String location : List.of("out.csv", "out.xlsx")) {
      try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
        List<Column> columns =
            names.stream().map(name -> new Column(name, Type.of(Kind.TEXT))).toList();
        stage(outputs, to(location), columns, rows);
        outputs.commit();
      }
      Source source = existing(location);
      assertThat(names(source)).isEqualTo(names);
      assertThat(rows(source)).isEqualTo(rows);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "day,amount\n2024-01-05,1\n2024-01-06,2\nTotal,3\n",
        "town,n\nLeeds,1\n\nSource: a letter\n",
        "town,n\nLeeds,1\nSource: letters, calls, and visits\n",
        "town,n\nLeeds,1\nYork,2\n\nmeasure,value\nmean,2\nmost,3\n",
      })
  void aFileWithMoreBelowItsTableIsRefused(String text) {
    file("out.csv", text);
    assertThat(refusal(() -> existing("out.csv"))).containsAnyOf("below it", "second table");
  }

  private Source existing(String location) {
    WriteOptions write = to(location);
    return Objects.requireNonNull(ExistingRows.read(sources, write, List.of(), List.of())).source();
  }
}
