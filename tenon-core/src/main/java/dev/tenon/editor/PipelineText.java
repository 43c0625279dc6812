package dev.tenon.editor;

import dev.tenon.compile.PipelineFile;
import dev.tenon.execute.PipelineSource;
import dev.tenon.problem.Problems;
import dev.tenon.yaml.Document;
import dev.tenon.yaml.Node;
import dev.tenon.yaml.Text;
import dev.tenon.yaml.YamlReader;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a pipeline file says of itself, whatever else is wrong with it. */
public final class PipelineText {
  private final Node.@Nullable Mapping top;

  public PipelineText(String text) {
    Problems ignored = new Problems();
    Document document = new Document("pipeline", text);
    Node root = ignored.attempt(() -> YamlReader.read(document, ignored)).orElse(null);
    top = root instanceof Node.Mapping mapping ? mapping : null;
  }

  /** The file's text, just as it is. */
  public static String read(Path file) {
    return PipelineSource.textOf(file);
  }

  /** Whether it is sound YAML without steps, as other programs' files are. */
  public boolean isSomethingElse() {
    return top != null && top.get(PipelineFile.STEPS).isEmpty();
  }

  /** A key at the top, such as {@code name}, as it is written. */
  public Optional<String> heading(String key) {
    return Optional.ofNullable(top)
        .flatMap(all -> all.get(key))
        .map(node -> node instanceof Text text ? text.value() : null);
  }
}
