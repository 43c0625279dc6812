package dev.tenon.connector.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.tenon.value.Column;
import dev.tenon.value.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** All outputs or none. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs links and POSIX permissions")
class OutputsTest extends FileFixture {
  private static final List<Column> COLUMNS = List.of(new Column("v", Type.anyText()));

  private static void stage(FileOutputs outputs, String location) {
    stage(outputs, to(location), COLUMNS, List.of(List.of("new")));
  }

  @Test
  void nothingChangesUntilTheCommit() throws IOException {
    file("old.csv", "old");
    try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
      stage(outputs, "old.csv");
      stage(outputs, "deep/er/new.jsonl");
      Files.writeString(outputs.stage(folder.resolve("report.json"), List.of()), "{}");
      assertThat(folder.toFile().list()).containsExactly("old.csv");
      assertThat(folder.resolve("old.csv")).hasContent("old");
      outputs.commit();
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("old.csv", "deep", "report.json");
    assertThat(folder.resolve("old.csv")).hasContent("v\nnew\n");
    assertThat(folder.resolve("deep/er/new.jsonl")).hasContent("{\"v\":\"new\"}\n");
  }

  @Test
  void whatIsNotCommittedIsDiscarded() {
    try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
      stage(outputs, "deep/new.xlsx");
    }
    assertThat(folder).isEmptyDirectory();
    assertThat(workspace.folder().toFile().list()).containsExactly("lock");
  }

  @Test
  void aRenameThatFailsUndoesThoseBeforeIt() {
    file("old.csv", "old");
    try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
      stage(outputs, "old.csv");
      stage(outputs, "deep/er/new.csv");
      stage(outputs, "blocked.csv");
      file("blocked.csv/a folder now", "");
      assertThat(refusal(outputs::commit)).contains("cannot write blocked.csv");
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("old.csv", "blocked.csv");
    assertThat(folder.resolve("old.csv")).hasContent("old");
  }

  @Test
  void aFolderThatCannotBeMadeChangesNothing() {
    file("old.csv", "old");
    try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
      stage(outputs, "old.csv");
      stage(outputs, "blocked/new.csv");
      file("blocked", "a file now");
      assertThat(refusal(outputs::commit)).contains("cannot write blocked/new.csv");
      assertThat(refusal(() -> stage(outputs, "blocked/other.csv"))).contains("blocked is a file");
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("old.csv", "blocked");
    assertThat(folder.resolve("old.csv")).hasContent("old");
  }

  @Test
  void anUnwritableFolderIsRefusedBeforeAnyWork() throws IOException {
    Path locked = Files.createDirectory(folder.resolve("locked"));
    Files.setPosixFilePermissions(locked, PosixFilePermissions.fromString("r-xr-xr-x"));
    assumeFalse(Files.isWritable(locked), "the superuser can write anywhere");
    try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
      assertThat(refusal(() -> outputs.declare(to("locked/deep/a.csv"), COLUMNS)))
          .contains("permission denied");
    }
  }

  @Test
  void aLinkIsWrittenThroughAndPermissionsAreKept() throws IOException {
    file("real/out.csv", "old");
    Path real = folder.resolve("real/out.csv");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link.csv"), Path.of("real/out.csv"));
    Files.createSymbolicLink(folder.resolve("dangling.csv"), Path.of("real/later.csv"));
    try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
      stage(outputs, "link.csv");
      stage(outputs, "dangling.csv");
      assertThat(refusal(() -> stage(outputs, "real/../real/out.csv"))).contains("twice");
      assertThat(refusal(() -> outputs.stage(real, List.of()))).contains("twice");
      outputs.commit();
    }
    assertThat(link).isSymbolicLink();
    assertThat(real).hasContent("v\nnew\n");
    assertThat(folder.resolve("real/later.csv")).hasContent("v\nnew\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void aFileThatIsReadIsNotWrittenOverUnderAnyName() throws IOException {
    List<Path> read = open(csv("v\n1\n")).files();
    Files.createSymbolicLink(folder.resolve("soft.csv"), Path.of("a.csv"));
    Files.createLink(folder.resolve("hard.csv"), folder.resolve("a.csv"));
    for (String location : List.of("a.csv", "new/../a.csv", "soft.csv", "hard.csv")) {
      try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
        LocalOutput output = outputs.declare(to(location), COLUMNS);
        assertThat(refusal(() -> output.target().checkNotAmong(read)))
            .contains(location, "also reads");
      }
    }
  }

  @Test
  void theLitterOfAKilledCommitIsSweptAndThatOfALiveOneIsNot() {
    String live = ".tenon-tmp-" + ProcessHandle.current().pid() + "-1";
    file(live, "");
    file(".tenon-tmp-2000000000-1", "");
    try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
      stage(outputs, "out.csv");
      outputs.commit();
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("out.csv", live);
  }
}
