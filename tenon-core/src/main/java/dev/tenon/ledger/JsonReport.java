package dev.tenon.ledger;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Writes a ledger as JSON. */
public final class JsonReport {
  private JsonReport() {}

  public static String of(Ledger ledger) {
    ObjectNode report = JsonNodeFactory.instance.objectNode().put("name", ledger.name());
    ObjectNode steps = report.putObject("steps");
    for (StepAccount step : ledger.steps()) {
      ObjectNode node =
          steps.putObject(step.name()).put("kind", step.kind()).put("rows", step.rows());
      if (step.location() != null) {
        node.put("location", step.location());
      }
      ObjectNode inputs = node.putObject("inputs");
      for (InputAccount input : step.inputs()) {
        inputs
            .putObject(input.name())
            .put("rows", input.rows())
            .put("matched", input.matched())
            .put("unmatched", input.unmatched())
            .put("blank_key", input.blankKey())
            .put("duplicates", input.duplicates())
            .put("loose", input.loose())
            .put("folded", input.folded())
            .put("dropped", input.dropped());
      }
      step.notes().forEach(node.putArray("notes")::add);
    }
    return report.toPrettyString() + "\n";
  }
}
