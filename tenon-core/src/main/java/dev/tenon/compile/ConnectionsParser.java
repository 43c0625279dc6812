package dev.tenon.compile;

import dev.tenon.plan.Connection;
import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.yaml.Document;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Node;
import dev.tenon.yaml.Parameters;
import dev.tenon.yaml.Text;
import dev.tenon.yaml.YamlReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads {@code connections:}. No problem repeats any of a value, or a key that may be part of one.
 */
final class ConnectionsParser {
  private static final String EXAMPLE =
      "as in crm: {url: \"...\", user: etl, password: \"${env.CRM_PASSWORD}\"}";

  private ConnectionsParser() {}

  /** Reads the YAML, with its complaints about lines that may hold a secret left vague. */
  static Node readDiscreetly(Document document, Problems problems) {
    Problems own = new Problems();
    Optional<Node> root = own.attempt(() -> YamlReader.read(document, own));
    for (Problem problem : own.all()) {
      Place place = problem.place();
      boolean hidden =
          place != null && place.excerpt() == null && !place.label().equals(document.name());
      problems.add(
          hidden
              ? Problem.at(
                      place,
                      "this is not valid YAML, or repeats a key; the line may hold a secret, so it is not shown")
                  .withHint("put each value in double quotes, " + EXAMPLE)
              : problem);
    }
    return root.orElseThrow(TenonException::alreadyReported);
  }

  static Map<String, Connection> parse(Node node, Parameters parameters, Problems problems) {
    Map<String, Connection> connections = new LinkedHashMap<>();
    for (Entry<Node> entry :
        problems.attempt(() -> entries(node, "connections")).orElse(List.of())) {
      String name = entry.key().value();
      Map<String, String> settings = new LinkedHashMap<>();
      for (Entry<Node> setting :
          problems.attempt(() -> entries(entry.value(), "a connection")).orElse(List.of())) {
        problems
            .attempt(() -> value(setting.value(), name, parameters))
            .ifPresent(value -> settings.put(setting.key().value(), value));
      }
      connections.put(name, new Connection(name, settings, entry.key().span().place()));
    }
    return connections;
  }

  private static List<Entry<Node>> entries(Node node, String what) {
    if (node instanceof Node.Mapping mapping) {
      return mapping.entries();
    }
    throw node.problem(what + " must be a mapping").exception(EXAMPLE);
  }

  private static String value(Node node, String connection, Parameters parameters) {
    String setting = "a setting of the connection " + Wording.printable(connection);
    if (!(node instanceof Text text) || (text.value().isEmpty() && !text.quoted())) {
      throw node.problem(setting + " needs one value")
          .exception("put each value in double quotes, " + EXAMPLE);
    }
    try {
      return parameters.fill(text).value();
    } catch (TenonException e) {
      if (text.value().contains("${env.") || text.value().matches("\\$\\{\\w+}")) {
        throw e;
      }
      throw text.problem(setting + " names a parameter that has no value")
          .exception("give it one under params:, or write $${ for the two characters themselves");
    }
  }
}
