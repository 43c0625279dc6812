package dev.tenon.editor;

import dev.tenon.compile.PipelineFile;
import dev.tenon.execute.PipelineSource;
import dev.tenon.problem.Problems;
import dev.tenon.run.PipelineBuilder;
import dev.tenon.step.io.Read;
import dev.tenon.store.Fingerprints;
import dev.tenon.yaml.Document;
import dev.tenon.yaml.Node;
import dev.tenon.yaml.Option;
import dev.tenon.yaml.Text;
import dev.tenon.yaml.YamlReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's text for those who write it: what it says of itself, whatever else is wrong with it.
 */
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

  /**
   * Whether it is sound YAML with no sign of steps, as other programs' files are. A read shows a
   * pipeline whose {@code steps} is misspelt or left out.
   */
  public boolean isSomethingElse() {
    return top != null && top.get(PipelineFile.STEPS).isEmpty() && !holdsRead(top, 2);
  }

  private static boolean holdsRead(Node node, int depth) {
    return node instanceof Node.Mapping mapping
        && (mapping.get("read").orElse(null) instanceof Text
            || (depth > 0
                && mapping.entries().stream()
                    .anyMatch(entry -> holdsRead(entry.value(), depth - 1))));
  }

  /** A key at the top, such as {@code name}, as it is written. */
  public Optional<String> heading(String key) {
    return Optional.ofNullable(top)
        .flatMap(all -> all.get(key))
        .map(node -> node instanceof Text text ? text.value() : null);
  }

  /** The keys of a read's options. */
  public static Set<String> readOptions() {
    Set<String> keys = Option.keysOf(Read.class);
    keys.remove("read");
    return keys;
  }

  /** An option's value in YAML, as {@link PipelineBuilder} takes it. It has no parameters. */
  public static Object valueOf(String yaml) {
    Problems problems = new Problems();
    Node node = YamlReader.read(new Document("", yaml), problems);
    problems.throwIfAny();
    return plain(node);
  }

  private static Object plain(Node node) {
    if (node instanceof Node.Sequence list) {
      return list.items().stream().map(PipelineText::plain).toList();
    } else if (node instanceof Node.Mapping mapping) {
      Map<Object, Object> map = new LinkedHashMap<>();
      mapping.entries().forEach(entry -> map.put(plain(entry.key()), plain(entry.value())));
      return map;
    }
    return PipelineBuilder.verbatim(((Text) node).value());
  }

  /** What tells one version of a text from another. */
  public static String hash(String text) {
    return Fingerprints.hash(text);
  }
}
