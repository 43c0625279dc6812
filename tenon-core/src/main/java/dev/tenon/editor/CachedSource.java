package dev.tenon.editor;

import dev.tenon.execute.PipelineSession;
import dev.tenon.option.ReadOptions;
import dev.tenon.plan.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A source that has been read through, kept with the scratch folder that its parts are in. */
final class CachedSource implements SharedCache.Item {
  /** How long a source is trusted if no file shows its changes, as with a database table. */
  private static final Duration TRUSTED_FOR = Duration.ofSeconds(60);

  private final PipelineSession session;
  private final Source source;
  private final List<String> state;
  private final long opened = System.nanoTime();

  CachedSource(PipelineSession session, ReadOptions options) {
    this.session = session;
    try {
      source = session.read(options);
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
    state = state();
  }

  Source source() {
    return source;
  }

  @Override
  public boolean isFresh() {
    return source.files().isEmpty()
        ? System.nanoTime() - opened < TRUSTED_FOR.toNanos()
        : state.equals(state());
  }

  /** A pattern's folder changes when a file comes or goes. */
  private List<String> state() {
    boolean several =
        source.parts().stream().anyMatch(part -> part.label() != null) || source.files().size() > 1;
    return source.files().stream()
        .map(Path::toFile)
        .flatMap(file -> several ? Stream.of(file, file.getParentFile()) : Stream.of(file))
        .map(file -> file.lastModified() + " " + file.length())
        .toList();
  }

  @Override
  public void close() {
    session.close();
  }
}
