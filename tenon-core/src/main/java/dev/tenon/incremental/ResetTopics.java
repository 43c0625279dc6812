package dev.tenon.incremental;

import dev.tenon.compile.PipelineFile;
import dev.tenon.connector.TopicConnector;
import dev.tenon.connector.registry.Connectors;
import dev.tenon.problem.Wording;
import dev.tenon.step.io.Read;
import dev.tenon.store.StepState;
import java.util.List;

/** Finds, before a reset, the topics that no longer have all that the pipeline has read. */
record ResetTopics(PipelineFile file, Connectors connectors, StoreSession stored) {

  /** What a reset would do wrong, each with the way to prevent it. */
  List<String> harms() {
    return file.reads().entrySet().stream()
        .filter(each -> hasLostMessages(each.getKey(), each.getValue()))
        .map(
            each ->
                "drop any rows that came from messages which "
                    + Wording.printable(each.getValue().options().location())
                    + " has since deleted: copy the outputs that hold them, and add --from-now")
        .toList();
  }

  private boolean hasLostMessages(String step, Read read) {
    if (!read.isTopic() || !read.isIncremental()) {
      return false;
    }
    return connectors.of(read.options().location()) instanceof TopicConnector broker
        && stored
            .lastKnown(step, StepState.Role.INCREMENTAL, ReadFingerprint.ofLocation(read.options()))
            .filter(known -> known.subject().equals(ReadFingerprint.ofLocation(read.options())))
            .map(StepState::cursor)
            .filter(cursor -> broker.hasDeletedBefore(read.options(), cursor))
            .isPresent();
  }
}
