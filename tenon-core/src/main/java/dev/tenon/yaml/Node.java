package dev.tenon.yaml;

import dev.tenon.problem.Problem;
import java.util.List;
import java.util.Optional;

/** A YAML scalar, sequence or mapping, with its place in the document. */
public sealed interface Node permits Text, Node.Sequence, Node.Mapping {

  Span span();

  default Problem problem(String message) {
    return span().problem(message);
  }

  record Sequence(List<Node> items, Span span) implements Node {}

  record Mapping(List<Entry<Node>> entries, Span span) implements Node {

    public Optional<Node> get(String key) {
      return entries.stream()
          .filter(entry -> entry.key().value().equals(key))
          .map(Entry::value)
          .findFirst();
    }
  }
}
