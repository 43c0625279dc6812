package dev.tenon.execute;

import dev.tenon.explain.FindingsSearch;
import dev.tenon.ledger.HtmlReport;
import dev.tenon.ledger.JsonReport;
import dev.tenon.ledger.Ledger;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The reports that a run is asked for, which are put in place with its outputs. */
final class StagedReports {
  private final List<Path> wanted;
  private final List<Path> staged;
  private final Secrets secrets;

  /** The function gives the place to make each aside. */
  StagedReports(List<Path> wanted, UnaryOperator<Path> stage, Secrets secrets) {
    this.secrets = secrets;
    this.wanted = wanted;
    staged = Problems.each(wanted, report -> stage.apply(checked(report)));
  }

  private static Path checked(Path report) {
    if (!isPage(report) && !report.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
      throw Problem.of("cannot write a report called " + report)
          .exception("end its name in .json or .html");
    }
    return report;
  }

  private static boolean isPage(Path report) {
    return report.toString().matches("(?is).*\\.html?");
  }

  FindingsSearch.Depth depth() {
    return wanted.stream().anyMatch(StagedReports::isPage)
        ? FindingsSearch.Depth.SAMPLES
        : FindingsSearch.Depth.EXAMPLES;
  }

  void write(Ledger whole) {
    Ledger ledger = secrets.hide(whole);
    for (int report = 0; report < staged.size(); report++) {
      try {
        Files.writeString(
            staged.get(report),
            isPage(wanted.get(report)) ? HtmlReport.of(ledger) : JsonReport.of(ledger));
      } catch (IOException e) {
        throw Problem.of("cannot write the report: " + e.getMessage()).exception();
      }
    }
  }
}
