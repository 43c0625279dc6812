package dev.tenon.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.plan.Source;
import dev.tenon.value.ColumnTrait;
import dev.tenon.value.Kind;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PatternTest extends FileFixture {
  private final TestRead all = new TestRead("in/*.csv");

  @Test
  void filesComeInNaturalOrderAndAreTypedTogether() {
    file("in/m10.CSV", "zip,n\n02134,10\n");
    file("in/m2.csv", "N;Zip\n2;90210\n");
    file("in/M1.csv", "zip,n\n");
    file("in/~$m2.csv", "lock");
    file("in/._m2.csv", "resource fork");
    assertThat(table(all))
        .containsExactly("zip|n|DATA_SOURCE", "90210|2|m2.csv", "02134|10|m10.CSV");
    Source source = open(all);
    assertThat(kinds(source)).containsExactly(Kind.CODE, Kind.NUMBER, Kind.TEXT);
    assertThat(type(source, 2).traits())
        .contains(ColumnTrait.CAPITALS)
        .doesNotContain(ColumnTrait.BLANKS);
    assertThat(source.files()).hasSize(3);
    assertThat(source.notes()).containsExactly("1 lock file passed over");
    assertThat(source.place(1, 0)).isEqualTo("in/m10.CSV:2");
    assertThat(source.placeOf("m2.csv", 2)).contains("in/m2.csv:2");
  }

  @Test
  void eachFileHasItsOwnDialect() {
    file("in/1.csv", "day;n\n31/01/2024;1.234,5\n01/02/2024;1.000\n");
    file("in/2.csv", "day,n\n1/31/2024,\"1,234.5\"\n01/02/2024,1.000\n");
    assertThat(table(all.with("source_column", "none")))
        .containsExactly(
            "day|n",
            "2024-01-31|1234.5",
            "2024-02-01|1000",
            "2024-01-31|1234.5",
            "2024-01-02|1.000");
  }

  @Test
  void aFileThatReadsTwoWaysFollowsTheOthersOnlyIfTheyAgree() {
    file("in/1.csv", "day;n\n01/02/2024;1.000\n");
    file("in/2.csv", "day;n\n31/01/2024;2,5\n");
    assertThat(table(all)).contains("2024-02-01|1000|1.csv");
    file("in/3.csv", "day;n\n1/31/2024;2.5\n");
    assertThat(open(all).columns().subList(0, 2))
        .allMatch(column -> column.type().doubt().reason().contains("in/1.csv:2"));
  }

  @Test
  void differingColumnsAreListedRenamedOrBlank() {
    file("in/1.csv", "Country/Region,Latitude\nPeru,-9.19\n");
    file("in/2.csv", "Country_Region,Lat\nChile,-35.68\n");
    assertThat(refusal(all))
        .contains("in/1.csv lacks Lat", "in/2.csv lacks Latitude", "missing: blank");
    assertThat(table(all.with("rename", Map.of("lat", "Latitude")).with("source_column", "file")))
        .containsExactly("Country/Region|Latitude|file", "Peru|-9.19|1.csv", "Chile|-35.68|2.csv");
    assertThat(table(all.with("missing", "blank")))
        .endsWith("Peru|-9.19||1.csv", "Chile||-35.68|2.csv");
    assertThat(type(open(all.with("missing", "blank")), 1).traits()).contains(ColumnTrait.BLANKS);
    assertThat(refusal(all.with("rename", Map.of("Long", "Longitude"))))
        .contains("no column \"Long\"");
    assertThat(refusal(all.with("rename", Map.of("Lat", "Country_Region"))))
        .contains("two columns");
  }

  @Test
  void aSourceColumnThatAFileAlreadyHasIsKept() {
    file("in/1.csv", "DATA_SOURCE,n\nfirst.csv,1\n");
    file("in/2.csv", "n\n2\n");
    assertThat(table(all)).containsExactly("n|DATA_SOURCE", "1|first.csv", "2|2.csv");
  }

  @Test
  void filesInSeveralFoldersAreToldApart() {
    file("in/2024/q1/sales.csv", "n\n2\n");
    file("in/2023/sales.csv", "n\n1\n");
    assertThat(table(new TestRead("in/*/sales.csv"))).endsWith("n|DATA_SOURCE", "1|2023/sales.csv");
    assertThat(table(new TestRead("in/**/*.csv")))
        .endsWith("1|2023/sales.csv", "2|2024/q1/sales.csv");
  }

  @Test
  void aNameThatExistsIsNoPattern() {
    file("data [1]/g1.csv", "n\n1\n");
    assertThat(table(file("data [1]/g[1].csv", "n\n2\n"))).containsExactly("n", "2");
    assertThat(table(new TestRead("data [1]/g?.csv"))).containsExactly("n|DATA_SOURCE", "1|g1.csv");
  }

  @Test
  void whatIsNotThereIsNamed() {
    assertThat(refusal(all)).contains("no file matches in/*.csv");
    file("in/sales.csv", "n\n1\n");
    assertThat(refusal(new TestRead("in/sale.csv")))
        .contains("no file in/sale.csv", "did you mean in/sales.csv?");
    assertThat(refusal(new TestRead("in"))).contains("folder", "in/*.csv");
    assertThat(refusal(new TestRead("in/[.csv"))).contains("in/[.csv");
  }
}
