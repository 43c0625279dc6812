package dev.tenon.yaml;

import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds nodes from the parser's events, within limits on size, depth and aliases. */
public final class YamlReader {
  public static final int MOST_CHARACTERS = 1_000_000;
  private static final int MOST_DEPTH = 50;
  private static final int MOST_EXPANDED = 5_000_000;

  private record Anchored(Node node, long size) {}

  private final Document document;
  private final Problems problems;
  private final Iterator<Event> events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long expanded;

  private YamlReader(Document document, Problems problems) {
    this.document = document;
    this.problems = problems;
    // One buffer for the whole text: the scanner copies its window at every refill.
    LoadSettings settings =
        LoadSettings.builder().setBufferSize(document.text().length() + 1024).build();
    events = new Parse(settings).parseString(document.text()).iterator();
  }

  /**
   * Adds repeated keys to the problems and goes on.
   *
   * @throws TenonException where the text is not YAML
   */
  public static Node read(Document document, Problems problems) {
    if (document.text().length() > MOST_CHARACTERS) {
      throw tooLong(document.name());
    }
    try {
      return new YamlReader(document, problems).root();
    } catch (MarkedYamlEngineException e) {
      int at = e.getProblemMark().map(mark -> offset(document, mark)).orElse(0);
      throw YamlPitfalls.explain(document, at, e.getProblem()).exception();
    } catch (ReaderException e) {
      int at = Math.max(0, document.text().indexOf(e.getCodePoint()));
      throw new Span(document, at, at + 1)
          .problem("a control character cannot stand in a pipeline")
          .exception("remove it, and save the file as UTF-8");
    } catch (YamlEngineException | NumberFormatException e) {
      throw Problem.at(Place.of(document.name()), "this is not valid YAML: " + e.getMessage())
          .exception();
    }
  }

  public static TenonException tooLong(String name) {
    return Problem.at(
            Place.of(name),
            "a pipeline may hold at most " + Wording.count(MOST_CHARACTERS, "character"))
        .exception("check that this is a pipeline file; if so, split it into several");
  }

  private Node root() {
    events.next();
    if (events.next().getEventId() == Event.ID.StreamEnd) {
      return new Text("", false, new Span(document, 0, 0));
    }
    Node root = node(events.next(), 0);
    events.next();
    Event next = events.next();
    if (next.getEventId() != Event.ID.StreamEnd) {
      throw span(next, next)
          .problem("a file holds one pipeline")
          .exception("move what follows into a file of its own");
    }
    return root;
  }

  private Node node(Event event, int depth) {
    if (depth > MOST_DEPTH) {
      throw span(event, event)
          .problem("this is nested more than " + MOST_DEPTH + " deep")
          .exception();
    }
    if (event instanceof AliasEvent alias) {
      return aliased(alias);
    }
    long before = expanded++;
    Node node =
        event instanceof ScalarEvent scalar
            ? text(scalar)
            : collection((CollectionStartEvent) event, depth);
    ((NodeEvent) event)
        .getAnchor()
        .ifPresent(name -> anchors.put(name.getValue(), new Anchored(node, expanded - before)));
    return node;
  }

  private Node aliased(AliasEvent alias) {
    Anchored anchored = anchors.get(alias.getAlias().getValue());
    if (anchored == null) {
      throw YamlPitfalls.starProblem(span(alias, alias)).exception();
    }
    expanded += anchored.size();
    if (expanded > MOST_EXPANDED) {
      throw span(alias, alias)
          .problem(
              "aliases make this pipeline longer than " + Wording.count(MOST_EXPANDED, "character"))
          .exception("use fewer aliases of aliases");
    }
    return anchored.node();
  }

  private Text text(ScalarEvent scalar) {
    Span span = span(scalar, scalar);
    if (scalar.getTag().isPresent()) {
      throw span.problem("YAML reads a value that starts with ! as a tag")
          .exception("write not instead of !, or put the value in quotes");
    }
    expanded += scalar.getValue().length();
    ScalarStyle style = scalar.getScalarStyle();
    boolean quoted = style == ScalarStyle.SINGLE_QUOTED || style == ScalarStyle.DOUBLE_QUOTED;
    return new Text(scalar.getValue(), quoted, span);
  }

  private Node collection(CollectionStartEvent start, int depth) {
    List<Node> items = new ArrayList<>();
    Event event = events.next();
    for (; event instanceof NodeEvent; event = events.next()) {
      items.add(node(event, depth + 1));
    }
    Span span = span(start, event);
    if (start.getEventId() == Event.ID.SequenceStart) {
      return new Node.Sequence(items, span);
    }
    Map<String, Entry<Node>> entries = new LinkedHashMap<>();
    for (int i = 0; i < items.size(); i += 2) {
      if (!(items.get(i) instanceof Text key)) {
        throw items.get(i).problem("a key must be a name").exception();
      }
      if (start.isFlow() && i > 0) {
        YamlPitfalls.refuseSplitValue(items.get(i - 1), items.get(i + 1));
      }
      if (start.isFlow()) {
        YamlPitfalls.refuseJoinedKey(key, items.get(i + 1));
      }
      Entry<Node> earlier = entries.putIfAbsent(key.value(), new Entry<>(key, items.get(i + 1)));
      if (earlier != null) {
        problems.add(
            key.problem(Wording.quoted(key.value()) + " is given twice")
                .withHint(
                    "remove or rename this one, or the one at " + earlier.key().span().place()));
      }
    }
    return new Node.Mapping(List.copyOf(entries.values()), span);
  }

  private Span span(Event first, Event last) {
    return new Span(
        document,
        offset(document, first.getStartMark().orElseThrow()),
        offset(document, last.getEndMark().orElseThrow()));
  }

  private static int offset(Document document, Mark mark) {
    return document.offset(mark.getIndex());
  }
}
