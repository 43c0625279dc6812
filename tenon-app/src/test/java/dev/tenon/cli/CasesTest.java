package dev.tenon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tenon.cli.CaseFile.Case;
import dev.tenon.cli.CaseFile.Directive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Runs every case under {@code src/test/cases}, or those that {@code -Dcases=REGEX} finds. */
@Execution(ExecutionMode.CONCURRENT)
class CasesTest {

  @TestFactory
  List<DynamicTest> cases(@TempDir Path scratch) throws IOException {
    Pattern wanted = Pattern.compile(System.getProperty("cases", ""));
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/cases"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".cases")).sorted().toList()) {
        for (Case each : CaseFile.read(file)) {
          String name = file.getFileName() + ": " + each.title();
          if (wanted.matcher(name).find()) {
            tests.add(dynamicTest(name, () -> run(file, each, scratch)));
          }
        }
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  private static void run(Path file, Case each, Path scratch) throws IOException {
    assertThat(each.directives().get(each.directives().size() - 1).mark())
        .as("a case ends with a check: %s", each.title())
        .isNotIn("---", "+++");
    CaseRun run = new CaseRun(Files.createTempDirectory(scratch, "case"));
    for (Directive directive : each.directives()) {
      try {
        run.perform(directive);
      } catch (AssertionError failure) {
        String place = file.getFileName() + ":" + directive.line();
        throw new AssertionError(
            place + ": " + each.title() + "\n" + failure.getMessage(), failure);
      }
    }
  }
}
