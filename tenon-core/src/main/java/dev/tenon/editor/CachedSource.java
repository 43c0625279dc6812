package dev.tenon.editor;

import dev.tenon.execute.PipelineSession;
import dev.tenon.option.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.problem.Problems;
import java.time.Duration;

/** A source that has been read through, kept with the scratch folder that its parts are in. */
final class CachedSource implements SharedCache.Item {
  /** How long a source is trusted if no file shows its changes, as with a database table. */
  private static final Duration TRUSTED_FOR = Duration.ofSeconds(60);

  private final PipelineSession session;
  private final Source source;
  private final String location;
  private final String stamp;
  private final long opened = System.nanoTime();

  CachedSource(PipelineSession session, ReadOptions options) {
    this.session = session;
    location = options.location();
    try {
      // Taken first, so that a change during the reading is noticed too.
      stamp = stamp();
      source = session.read(options);
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  Source source() {
    return source;
  }

  @Override
  public boolean isFresh() {
    return EditorService.isFile(location)
        ? stamp.equals(stamp())
        : System.nanoTime() - opened < TRUSTED_FOR.toNanos();
  }

  private String stamp() {
    return EditorService.isFile(location)
        ? new Problems().attempt(() -> session.freshness().glanceAt(location)).orElse("")
        : "";
  }

  @Override
  public void close() {
    session.close();
  }
}
