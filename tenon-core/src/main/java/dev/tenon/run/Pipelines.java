package dev.tenon.run;

import dev.tenon.connector.file.NaturalOrder;
import dev.tenon.execute.PipelineRun;
import dev.tenon.execute.Session;
import dev.tenon.incremental.RunRequest;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.watch.WatchedPipeline;
import dev.tenon.watch.Watcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The pipelines of a folder, or one file, to run in order or to watch. It is immutable, and looks
 * at the folder afresh each time.
 */
public final class Pipelines {
  private static final Pattern HAS_STEPS = Pattern.compile("\\bsteps[\"']?\\s*:");

  private final Path path;
  private final Map<String, String> parameters;
  private final RunSettings settings;

  private Pipelines(Path path, Map<String, String> parameters, RunSettings settings) {
    this.path = path;
    this.parameters = parameters;
    this.settings = settings;
  }

  public static Pipelines at(Path fileOrFolder) {
    return new Pipelines(fileOrFolder, Map.of(), RunSettings.defaults());
  }

  /** Gives {@code ${name}} a value in each pipeline that uses it. */
  public Pipelines withParameter(String name, String value) {
    Map<String, String> all = new LinkedHashMap<>(parameters);
    all.put(name, value);
    return new Pipelines(path, all, settings);
  }

  public Pipelines with(RunSettings other) {
    return new Pipelines(path, parameters, other);
  }

  /**
   * Runs each after those whose outputs it reads. In a folder, one whose text and inputs have not
   * changed is passed over. A failure stops only those that depend on it.
   *
   * @param listener hears of each as it ends
   */
  public List<Outcome> run(Set<RunOption> options, Consumer<Outcome> listener) {
    check();
    RunRequest occasion = RunRequest.of(options, isFolder());
    Map<Path, Outcome> outcomes = new LinkedHashMap<>();
    for (WatchedPipeline member : members()) {
      boolean blocked =
          member.suppliers().stream()
              .map(outcomes::get)
              .anyMatch(other -> other != null && !other.isSound());
      Outcome outcome;
      if (blocked) {
        outcome = new Outcome(member.file(), Outcome.Status.BLOCKED, null, List.of());
      } else {
        try (Session session = member.open()) {
          outcome = outcomeOf(member, session.run(List.of(), occasion));
        } catch (TenonException e) {
          outcome = new Outcome(member.file(), Outcome.Status.FAILED, null, e.problems());
        }
      }
      outcomes.put(member.file(), outcome);
      listener.accept(outcome);
    }
    return List.copyOf(outcomes.values());
  }

  /**
   * Starts to run them, on a thread of its own, whenever a source or their text changes or a
   * schedule is due.
   *
   * @param options for the first run of each
   * @param listener hears of each run, on that thread
   */
  public Watch watch(Set<RunOption> options, Consumer<Outcome> listener) {
    check();
    return new Watch(new Watcher(this, options, listener), settings.cancelled());
  }

  public static Outcome outcomeOf(WatchedPipeline member, PipelineRun.Result result) {
    return new Outcome(
        member.file(),
        result.idle() ? Outcome.Status.FRESH : Outcome.Status.RAN,
        result.ledger(),
        List.of());
  }

  public boolean isFolder() {
    return Files.isDirectory(path);
  }

  public List<WatchedPipeline> members() {
    return WatchedPipeline.inOrder(
        files(),
        loaded -> {
          Pipeline pipeline = loaded.with(settings);
          for (Map.Entry<String, String> parameter : parameters.entrySet()) {
            if (!isFolder() || uses(loaded.yaml(), parameter.getKey())) {
              pipeline = pipeline.withParameter(parameter.getKey(), parameter.getValue());
            }
          }
          return pipeline;
        });
  }

  private void check() {
    List<String> texts =
        files().stream().map(file -> isFolder() ? textOf(file) : Pipeline.textOf(file)).toList();
    if (texts.isEmpty()) {
      throw Problem.of("there is no pipeline in the folder " + path)
          .withHint("a pipeline is a .yaml file with steps:; folders within are not searched")
          .exception();
    }
    for (String name : parameters.keySet()) {
      if (isFolder() && texts.stream().noneMatch(text -> uses(text, name))) {
        throw Problem.of("no pipeline in " + path + " has a parameter " + Wording.quoted(name))
            .exception();
      }
    }
  }

  private static boolean uses(String text, String parameter) {
    return text.contains("${" + parameter + "}");
  }

  /** A YAML file with no sign of steps is something else's. */
  private List<Path> files() {
    if (!isFolder()) {
      return List.of(path);
    }
    return Stream.of(
            Objects.requireNonNullElse(path.toAbsolutePath().toFile().list(), new String[0]))
        .filter(name -> name.matches("(?is)[^.].*\\.ya?ml"))
        .sorted(new NaturalOrder())
        .map(name -> path.resolve(name).normalize())
        .filter(file -> Files.isRegularFile(file) && mayBePipeline(textOf(file)))
        .toList();
  }

  private static boolean mayBePipeline(String text) {
    return text.isEmpty()
        || HAS_STEPS.matcher(text).find()
        || text.contains(" read:")
        || text.contains("{read:");
  }

  /** Empty if it cannot be read, which is reported when it is run. */
  private static String textOf(Path file) {
    return new Problems().attempt(() -> Pipeline.textOf(file)).orElse("");
  }
}
