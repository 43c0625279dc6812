package dev.tenon.spark.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.connector.file.FileSources;
import dev.tenon.engine.Cluster;
import dev.tenon.engine.Workspace;
import dev.tenon.option.ReadOptions;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Source;
import dev.tenon.plan.StoredPart;
import dev.tenon.problem.TenonException;
import dev.tenon.spark.SparkConnection;
import dev.tenon.value.Column;
import dev.tenon.value.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterTablesTest {
  @TempDir Path folder;

  private final Workspace workspace = new Workspace(1, null, (activity, done) -> {});
  private final SparkConnection link =
      new SparkConnection(new Cluster.Address(System.getenv("TENON_ENGINE"), null), workspace);

  @AfterEach
  void close() {
    link.close();
    workspace.close();
  }

  @ParameterizedTest
  @CsvSource({"3, ''", "9000, ''", "9000, file://"})
  void rowsGoToTheClusterAndComeBackAsTheyWere(int rows, String scheme) throws IOException {
    StringBuilder text = new StringBuilder("id,\"a,b\"\n");
    for (int row = 0; row < rows; row++) {
      text.append(row)
          .append(row % 3 == 0 ? ",\n" : ",\"é \"\"#\"\"\nand a long second line of it\"\n");
    }
    Files.writeString(folder.resolve("a.csv"), text);
    Source source = new FileSources(folder, workspace).open(ReadOptions.of("a.csv"));
    Path work = folder.resolve("work");

    try (ClusterTables tables = new ClusterTables(link, scheme + work, workspace)) {
      Dataset<Row> table = tables.rowsOf(source);
      assertThat(tables.isCostly(source)).isEqualTo(rows > 3);
      Dataset<Row> ordered = table.where("c1 = position").orderBy("position").drop("position");
      assertThat(
              tables.write(ordered, List.of("id", "a,b"), folder.resolve("b.csv"), "writing rows"))
          .isEqualTo(rows);
    }

    assertThat(folder.resolve("b.csv")).hasSameBinaryContentAs(folder.resolve("a.csv"));
    assertThat(work).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "'', rwxrwxrwx, rwxrwx---",
    "file://, rwxrwxrwx, rwxrwx---",
    "file://, rwxr-xr-x, rwxr-x---",
    "file://, rwx-----x, rwx------"
  })
  void theWorkFolderIsClosedToOthers(String scheme, String directory, String expected)
      throws IOException {
    Path work = Files.createDirectory(folder.resolve("work"));
    Files.setPosixFilePermissions(work, PosixFilePermissions.fromString(directory));
    try (WorkFolder own = new WorkFolder(link, scheme + work, workspace, 1 << 20)) {
      Path file = Objects.requireNonNull(own.put("writing", new byte[] {1}).path());
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.getParent())))
          .isEqualTo(expected);
    }
  }

  @Test
  void theStoresPartsKeepLoneBlanks() {
    Path part = folder.resolve("part.parquet");
    try (ClusterTables tables = new ClusterTables(link, null, workspace)) {
      Dataset<Row> rows = link.session().sql("VALUES (NULL), ('a'), (NULL), (NULL)").toDF("c1");
      assertThat(tables.write(rows, List.of("c1"), part, "writing rows")).isEqualTo(4);

      assertThat(
              tables.rowsOf(new Stored(List.of(new StoredPart(part, 1, 4, false)))).collectAsList())
          .map(row -> row.mkString(" "))
          .containsExactly("null null 0", "a null 1", "null null 2", "null null 3");
    }
  }

  @Test
  void aWorkDirectoryThatCannotBeUsedIsNamed() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    for (String directory : List.of(file + "/work", "file://" + file + "/work", "nowhere://a/b")) {
      assertThatThrownBy(() -> new ClusterTables(link, directory, workspace))
          .isInstanceOf(TenonException.class)
          .hasMessageContainingAll(directory + " cannot be used", "--work-dir");
    }
  }

  @Test
  void aFolderThatOnlyTheClientSeesIsRefused() {
    // Each process has its own.
    String directory = "/proc/self/cwd/target/work";
    assertThatThrownBy(() -> new ClusterTables(link, directory, workspace))
        .hasMessageContainingAll("not every machine of the cluster sees it", "--work-dir");
    assertThat(Path.of(directory)).isEmptyDirectory();
  }

  private record Stored(List<StoredPart> stored) implements Source {
    @Override
    public List<Column> columns() {
      return List.of(new Column("a", Type.anyText()), new Column("added later", Type.EMPTY));
    }

    @Override
    public long rows() {
      return stored.get(0).rows();
    }

    @Override
    public List<CleanCsv> parts() {
      return List.of();
    }

    @Override
    public List<Path> files() {
      return List.of();
    }

    @Override
    public List<String> notes() {
      return List.of();
    }

    @Override
    public String place(long row, int column) {
      return "";
    }

    @Override
    public Optional<String> placeOf(String text, int column) {
      return Optional.empty();
    }
  }
}
