package dev.tenon.compile;

import dev.tenon.compile.PipelineFile.Definition;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Count;
import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.plan.StepSources;
import dev.tenon.plan.Table;
import dev.tenon.plan.WantedKeys;
import dev.tenon.problem.Problems;
import dev.tenon.step.Step;
import dev.tenon.step.io.Read;
import dev.tenon.step.join.Join;
import dev.tenon.step.keys.KeyRules;
import dev.tenon.step.lookup.Lookup;
import dev.tenon.step.merge.Dedupe;
import dev.tenon.step.reshape.Filter;
import dev.tenon.step.reshape.Sort;
import dev.tenon.value.Column;
import dev.tenon.value.Names;
import dev.tenon.yaml.Pairs;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys that a read is wanted for, where its other rows can reach no result, side table or
 * guard. The options that allow this are listed, so a new one forbids it until it is thought about.
 */
public final class KeyPushdown {
  private static final Set<String> OF_READ = Set.of("read", "zone");
  private static final Set<String> OF_JOIN =
      Set.of("join", "on", "how", "prefer", "expect", "match");
  private static final Set<String> OF_LOOKUP =
      Set.of(
          "lookup",
          "from",
          "on",
          "time",
          "window",
          "direction",
          "fullHistory",
          "alias",
          "columns",
          "match");

  /** Any other expression might fail on a row that nothing matches. */
  private static final Pattern HARMLESS =
      Pattern.compile("(?iU)[\\w. ]+|(first|last|min|max|count|countDistinct)\\([\\w. ]*\\)");

  private final PipelineFile file;
  private final StepCompiler lowering;
  private final Set<String> waiting = new HashSet<>();

  public KeyPushdown(PipelineFile file, StepCompiler lowering) {
    this.file = file;
    this.lowering = lowering;
  }

  /** Lowers the step that holds the keys, if there is one. */
  public Optional<WantedKeys> on(ReadOptions options) {
    return on(options, read -> usesOnly(read, OF_READ));
  }

  /** For a table that has been typed whole, so that its read's options make no difference. */
  public Optional<WantedKeys> onTyped(ReadOptions options) {
    return on(options, read -> true);
  }

  private Optional<WantedKeys> on(ReadOptions options, Predicate<Step> allows) {
    List<Definition> reads =
        file.steps().values().stream()
            .filter(
                each ->
                    each.step() instanceof Read read
                        && read.read().value().equals(options.location()))
            .toList();
    if (reads.size() != 1 || !allows.test(Objects.requireNonNull(reads.get(0).step()))) {
      return Optional.empty();
    }
    String name = reads.get(0).name().value();
    return SoleConsumer.of(file, name).map(reader -> of(reader, name));
  }

  private @Nullable WantedKeys of(Definition reader, String name) {
    if (reader.step() instanceof Join join && usesOnly(join, OF_JOIN) && join.join().size() == 2) {
      Text left = join.join().get(0);
      Text right = join.join().get(1);
      Join.How how = Objects.requireNonNullElse(join.how(), Join.How.LEFT);
      if (right.value().equals(name) && !how.keeps(1)) {
        return of(left, join.keysOf(0), join.keysOf(1), join.match(), name);
      } else if (left.value().equals(name) && !how.keeps(0)) {
        return of(right, join.keysOf(1), join.keysOf(0), join.match(), name);
      }
    } else if (reader.step() instanceof Lookup lookup
        && holdsNothing(reader, lookup)
        && lookup.lookup().value().equals(name)
        && lookup.columns().stream()
            .allMatch(each -> HARMLESS.matcher(each.value().text().value()).matches())) {
      Pairs on = lookup.on();
      Text from = from(reader, lookup.from());
      return on == null || from == null
          ? null
          : of(from, on.keys(), on.values(), lookup.match(), name);
    }
    return null;
  }

  private @Nullable WantedKeys of(
      Text seeker, List<Text> own, List<Text> sought, KeyRules.@Nullable Match match, String name) {
    Text origin = originOf(seeker);
    // Two tables may each be wanted only for the other's keys, and one of them has to go first.
    if (origin == null || origin.value().equals(name) || waiting.contains(origin.value())) {
      return null;
    }
    waiting.add(name);
    Source source = sourceOfKeys(origin);
    if (source == null) {
      return null;
    }
    Names names = new Names(source.columns().stream().map(Column::name).toList());
    List<WantedKeys.Part> parts = new ArrayList<>();
    for (Text key : own) {
      List<Integer> found = names.find(key.value());
      if (found.size() != 1) {
        return null;
      }
      parts.add(new WantedKeys.Part(sought.get(parts.size()).value(), source, found.get(0)));
    }
    return new WantedKeys(origin.value(), parts, match == KeyRules.Match.EXACT);
  }

  /** Keys are taken from the parts, so those must hold every row that seeks. */
  private @Nullable Source sourceOfKeys(Text origin) {
    if (Objects.requireNonNull(file.all(Read.class).get(origin.value())).isStream()) {
      // A problem with the stream is met again, and placed, when its read is lowered.
      return new Problems()
          .attempt(() -> lowering.sources().read(origin.value()))
          .filter(intake -> intake.keeping() != StepSources.Keeping.KEEPS)
          .map(StepSources.Intake::fresh)
          .orElse(null);
    }
    Table table = lowering.table(origin);
    Source source = table.source();
    return source != null
            && table
                .rows()
                .equals(new Count.Known(source.parts().stream().mapToLong(CleanCsv::rows).sum()))
        ? source
        : null;
  }

  /** Rows that were held seek too, even once the wait has been removed. */
  private boolean holdsNothing(Definition step, Lookup lookup) {
    return usesOnly(lookup, OF_LOOKUP)
        && lowering.sources().backlog(step.name().value()).held() == null;
  }

  /** The read that a step's rows are some of, unchanged. */
  private @Nullable Text originOf(Text start) {
    Text name = start;
    for (int hops = 0; name != null && hops < file.steps().size(); hops++) {
      Definition definition = file.steps().get(name.value());
      Step step = definition == null ? null : definition.step();
      if (definition == null || step == null) {
        return null;
      } else if (step instanceof Read read) {
        // An incremental read stands for earlier rows too.
        return read.isIncremental() && !read.isStream() ? null : name;
      } else if (step instanceof Lookup lookup && new StreamRoles(file).any()) {
        name = holdsNothing(definition, lookup) ? from(definition, lookup.from()) : null;
      } else if (step instanceof Filter filter) {
        name = from(definition, filter.from());
      } else if (step instanceof Dedupe dedupe) {
        name = from(definition, dedupe.from());
      } else {
        name = step instanceof Sort sort ? from(definition, sort.from()) : null;
      }
    }
    return null;
  }

  private static @Nullable Text from(Definition step, @Nullable Text given) {
    return given != null || step.above() == null ? given : step.name().withValue(step.above());
  }

  private static boolean usesOnly(Step step, Set<String> options) {
    return options.containsAll(SoleConsumer.given(step));
  }
}
