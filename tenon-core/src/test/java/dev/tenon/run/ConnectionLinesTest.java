package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is wrong with a connection, neither the message nor its excerpt repeats a value. */
class ConnectionLinesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "connections:\n  crm: {url: x, password:hunter2}",
        "connections:\n  crm: {url: x, password: a,hunter2}",
        "connections:\n  crm: {url: x, password: \"hunter2}",
        "connections:\n  crm: {url: x, password: *hunter2}",
        "connections:\n  crm: {url: x, password: \"a${hunter2}\"}",
        "connections:\n  crm: {password: hunter2, user: [a, b]}",
        "connections:\n  crm: {password: hunter2, user: \"${env.UNSET_USER}\"}",
        "connections:\n  crm:\n    password: hunter2\n    password: hunter2",
        "connections:\n  crm:\n    url: x\npassword: hunter2",
        "connections: hunter2",
        "conections: {crm: {url: \"jdbc:x?password=hunter2\"}}",
        "params: {word: hunter2, other: [a]}\nconnections:\n  crm: {password: \"${word}\"}"
      })
  void areNeverShown(String top) throws IOException {
    Files.writeString(folder.resolve("a.csv"), "id\n1\n");

    List<Problem> problems = Pipeline.of(top + "\nsteps:\n  a: {read: a.csv}\n", folder).validate();

    assertThat(problems).isNotEmpty();
    assertThat(problems.toString()).contains("pipeline:").doesNotContain("hunter2");
  }
}
