package dev.tenon.incremental;

import dev.tenon.connector.Connector;
import dev.tenon.connector.file.FileSources;
import dev.tenon.format.typing.KnownSpellings;
import dev.tenon.plan.DatabaseQuery;
import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.plan.StepSources;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.Wording;
import dev.tenon.run.RunOption;
import dev.tenon.run.RunSettings;
import dev.tenon.step.io.Read;
import dev.tenon.store.ConsumedFile;
import dev.tenon.store.Fingerprints;
import dev.tenon.store.Inbox;
import dev.tenon.store.StepState;
import dev.tenon.store.StoredTable;
import dev.tenon.value.Column;
import dev.tenon.value.DeclaredType;
import dev.tenon.value.Kind;
import dev.tenon.value.Names;
import dev.tenon.value.TypeDoubt;
import dev.tenon.yaml.Text;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads what no successful run has read, from files or through a connector. */
public final class IncrementReader {
  private static final String SETTLING = "TENON_SETTLE_SECONDS";

  private final Path folder;
  private final FileSources files;
  private final StoreSession memory;
  private final RunSettings settings;

  /** A source has never had a file or a message, so not even its columns are known. */
  public static final class NoFileYet extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public final List<String> notes;

    /** A topic's, which has offsets even so. */
    public final transient @Nullable StepState progress;

    NoFileYet(List<String> notes, @Nullable StepState progress) {
      this.progress = progress;
      this.notes = notes;
    }
  }

  public IncrementReader(
      Path folder, FileSources files, StoreSession memory, RunSettings settings) {
    this.folder = folder;
    this.files = files;
    this.memory = memory;
    this.settings = settings;
  }

  Increment of(String step, ReadOptions options, Connector connector) {
    Optional<StepState> last = progress(step, options);
    Connector.Reading reading = connector.open(options, last.map(StepState::cursor).orElse(null));
    return increment(options, reading.source(), last, reading.cursor(), null);
  }

  /** How far a connector's read has come. */
  Optional<StepState> progress(String step, ReadOptions options) {
    Optional<StepState> last =
        memory.remembered(step, StepState.Role.INCREMENTAL, subject(options));
    if (last.filter(known -> !known.subject().equals(subject(options))).isPresent()) {
      throw Problem.of(
              Wording.printable(step) + " no longer reads what its progress was counted in")
          .withHint("change it back, or run with --reset to read everything again")
          .exception();
    }
    refuseSecondReading(step, options, last);
    return last;
  }

  Increment ofFiles(String step, Read read) {
    ReadOptions options = read.options();
    Optional<StepState> last =
        memory.remembered(step, StepState.Role.INCREMENTAL, subject(options));
    if (last.filter(known -> known.kept() && !known.subject().equals(subject(options)))
        .isPresent()) {
      throw Problem.of(
              Wording.printable(step)
                  + " keeps rows that it read from another location, which would be mixed with these")
          .withHint(
              "change it back, give each location a pipeline of its own, or run with --reset to start afresh")
          .exception();
    }
    refuseSecondReading(step, options, last);
    List<ConsumedFile> before =
        last.isEmpty() ? List.of() : memory.state().orElseThrow().files(step);
    Inbox inbox = new Inbox(folder, list(read), before, archive(read), settling(settings));
    Optional<StepState> here = last.filter(known -> known.subject().equals(subject(options)));
    KnownSpellings habits = new KnownSpellings(here.map(StepState::cursor).orElse(""));
    if (!inbox.newFiles().isEmpty()) {
      if (last.isEmpty()) {
        memory.refuseRepeats(inbox.hashes());
      }
      Source fresh = open(options, inbox.newFiles(), last, habits);
      here.ifPresent(known -> refuseUnsettled(known, fresh));
      return increment(options, fresh, last, habits.text(), inbox);
    }
    Optional<StepState> shape =
        memory.lastKnown(step, StepState.Role.INCREMENTAL, subject(options));
    if (shape.isEmpty()) {
      refuseMissingFolder(options);
      throw new NoFileYet(notes("nothing new: there is no file yet", inbox), null);
    }
    Source none = memory.open(StoredTable.empty(shape.get().table().columns()), options.location());
    return increment(options, none, last, habits.text(), inbox);
  }

  /** Values that read two ways would pass as text, below the dates or numbers of earlier runs. */
  private static void refuseUnsettled(StepState known, Source fresh) {
    Set<String> settled =
        known.table().columns().stream()
            .filter(
                column -> column.type().kind() == Kind.NUMBER || column.type().kind().isTemporal())
            .map(column -> Names.fold(column.name()))
            .collect(Collectors.toSet());
    for (Column column : fresh.columns()) {
      TypeDoubt doubt = column.type().doubt();
      if (doubt != null
          && doubt.cause() == TypeDoubt.Cause.READS_TWO_WAYS
          && settled.contains(Names.fold(column.name()))) {
        throw doubt.problem(Wording.printable(column.name())).exception();
      }
    }
  }

  /** A folder that is not there is more likely misspelled than yet to come. */
  private void refuseMissingFolder(ReadOptions options) {
    String fixed = options.location().replaceFirst("(?s)[*?\\[{].*", "");
    if (!Files.isDirectory(files.resolve(fixed.substring(0, fixed.lastIndexOf('/') + 1)))) {
      files.open(options);
    }
  }

  /** Its files, without those that it has archived. */
  List<Path> list(Read read) {
    Path archive = archive(read);
    List<Path> all = files.list(read.read().value());
    boolean below =
        archive != null
            && files.wouldRead(read.read().value(), archive.resolve(anyName(read)).toString());
    return all.stream()
        .filter(file -> !(below && archive != null && file.normalize().startsWith(archive)))
        .toList();
  }

  private static String anyName(Read read) {
    return read.read().value().replaceFirst("(?s).*/", "");
  }

  private @Nullable Path archive(Read read) {
    Text given = read.archive();
    if (given == null) {
      return null;
    }
    Path archive = files.resolve(given.value());
    settings.confinement().check(archive, given.value());
    if (Files.exists(archive) && !Files.isDirectory(archive)) {
      throw given
          .problem(Wording.printable(given.value()) + " is a file, not a folder")
          .withHint("name the folder that files are moved to, such as done/")
          .exception();
    } else if (archive.equals(
        files.resolve(
            read.read().value().replaceFirst("(?s)[*?].*", "").replaceFirst("[^/]*$", "")))) {
      throw given
          .problem("the archive is the folder that is read")
          .withHint("name another, such as done/")
          .exception();
    }
    return archive;
  }

  /** A column that has held text is text, though this run's files happen to hold only numbers. */
  private Source open(
      ReadOptions options, Set<Path> only, Optional<StepState> last, KnownSpellings habits) {
    Source source = files.open(options, only, habits);
    Set<String> wasText =
        last.filter(known -> known.options().equals(manner(options))).stream()
            .flatMap(known -> known.table().columns().stream())
            .filter(column -> column.type().kind() == Kind.TEXT)
            .map(column -> Names.fold(column.name()))
            .collect(Collectors.toSet());
    List<String> text =
        source.columns().stream()
            .filter(
                column -> column.type().kind() != Kind.TEXT && column.type().kind() != Kind.EMPTY)
            .map(Column::name)
            .filter(name -> wasText.contains(Names.fold(name)))
            .toList();
    ReadOptions typed = options.withText(text);
    source = text.isEmpty() ? source : files.open(typed, only, habits);
    for (Column before : last.map(known -> known.table().columns()).orElse(List.of())) {
      Optional<ReadOptions> likewise = asBefore(before, source, typed);
      Optional<Source> reread =
          likewise.flatMap(each -> new Problems().attempt(() -> files.open(each, only, habits)));
      if (reread.isPresent()) {
        typed = likewise.orElseThrow();
        source = reread.get();
      }
    }
    return source;
  }

  /** After numbers or dates, a column of nothing but words such as NA is blank, as in one file. */
  private static Optional<ReadOptions> asBefore(Column before, Source now, ReadOptions options) {
    Kind kind = before.type().kind();
    DeclaredType type = kind == Kind.NUMBER ? DeclaredType.NUMBER : DeclaredType.DATE;
    return now.columns().stream()
        .filter(column -> Names.fold(column.name()).equals(Names.fold(before.name())))
        .filter(column -> column.type().kind() == Kind.TEXT && column.type().doubt() == null)
        .filter(
            column ->
                (kind == Kind.NUMBER || kind.isTemporal())
                    && options.types().keySet().stream()
                        .noneMatch(name -> Names.fold(name).equals(Names.fold(column.name()))))
        .findFirst()
        .map(column -> options.withType(List.of(column.name()), type));
  }

  Increment increment(
      ReadOptions options,
      Source fresh,
      Optional<StepState> last,
      @Nullable String cursor,
      @Nullable Inbox inbox) {
    boolean kept = last.filter(StepState::kept).isPresent();
    long before = last.map(StepState::rowsRead).orElse(0L);
    Source earlier =
        last.filter(
                known ->
                    kept || (options.missingIsBlank() && known.options().equals(manner(options))))
            .filter(known -> !known.table().columns().isEmpty())
            .map(known -> memory.open(known.table(), options.location()))
            .orElse(null);
    StepSources.Keeping keeping =
        kept
            ? StepSources.Keeping.KEEPS
            : before > 0 ? StepSources.Keeping.TOO_LATE : StepSources.Keeping.ON_NEED;
    String news =
        inbox != null && !inbox.newFiles().isEmpty()
            ? Wording.count(fresh.rows(), "new row")
                + " in "
                + Wording.count(inbox.newFiles().size(), "file")
            : fresh.rows() > 0 ? Wording.count(fresh.rows(), "new row") : "nothing new";
    long dropped = kept ? before - last.orElseThrow().table().rows() : 0;
    news += dropped > 0 ? "; " + Wording.count(dropped, "old row") + " dropped so far" : "";
    List<Column> known = last.map(state -> state.table().columns()).orElse(List.of());
    StepState next =
        new StepState(
            StepState.Role.INCREMENTAL,
            subject(options),
            manner(options),
            cursor,
            before + fresh.rows(),
            false,
            StoredTable.empty(shape(fresh.columns(), known, earlier != null)));
    return new Increment(
        new StepSources.Intake(fresh, earlier, keeping, notes(news, inbox)), next, inbox);
  }

  /** Only {@code missing} has no say in how a cell is read. */
  private void refuseSecondReading(String step, ReadOptions options, Optional<StepState> last) {
    StepState known = last.orElse(null);
    if (known != null
        && known.table().rows() > 0
        && !known.options().equals(manner(options, true))
        && !known.options().equals(manner(options, false))
        && !memory.occasion().has(RunOption.FROM_NOW)) {
      throw Problem.of(
              "the options of "
                  + Wording.printable(step)
                  + " have changed, but the store keeps "
                  + Wording.count(known.table().rows(), "row")
                  + " read in the old way")
          .withHint(
              "if the change would not alter those, run once with --from-now. Else change it back,\nor move any archived files back and run with --reset")
          .exception();
    }
  }

  /** A column with no values says nothing new of its type. */
  private static List<Column> shape(List<Column> fresh, List<Column> known, boolean keepsAbsent) {
    Map<String, Column> columns = new LinkedHashMap<>();
    Map<String, Column> before = new HashMap<>();
    known.forEach(column -> (keepsAbsent ? columns : before).put(column.name(), column));
    before.putAll(columns);
    for (Column column : fresh) {
      columns.put(
          column.name(),
          column.type().kind() == Kind.EMPTY ? before.getOrDefault(column.name(), column) : column);
    }
    return List.copyOf(columns.values());
  }

  private static List<String> notes(String news, @Nullable Inbox inbox) {
    return inbox == null || inbox.arriving().isEmpty()
        ? List.of(news)
        : List.of(
            news,
            "still being written, and left for a later run: " + Wording.list(inbox.arriving()));
  }

  /** How long a file must have stayed as it is to count as complete. */
  public static Duration settling(RunSettings settings) {
    String seconds = settings.environment().getOrDefault(SETTLING, "1");
    if (!seconds.matches("\\d{1,3}(\\.\\d{1,3})?")) {
      throw Problem.of(SETTLING + " must be a number of seconds, such as 0.5 or 30").exception();
    }
    return Duration.ofMillis(new BigDecimal(seconds).movePointRight(3).longValue());
  }

  static String plain(String location) {
    return location.replaceAll("(?<=^|/)(\\./)+", "");
  }

  /** What is read. The store keeps this, so it must stay the same for ever. */
  static String subject(ReadOptions options) {
    DatabaseQuery query = options.query();
    return Fingerprints.hash(
        plain(options.location())
            + "\n"
            + (query == null ? "" : query.text() + query.values())
            + "\n"
            + options.incremental());
  }

  /** How it is read; likewise. An option that is not given plays no part, so more can be added. */
  static String manner(ReadOptions options) {
    return manner(options, options.missingIsBlank());
  }

  private static String manner(ReadOptions options, boolean missingIsBlank) {
    List<@Nullable Object> values =
        Arrays.asList(
            options.sheet(),
            options.headerRow(),
            options.range(),
            options.zone(),
            options.separator(),
            options.encoding(),
            options.dateFormats(),
            options.decimal(),
            options.blanks(),
            options.types(),
            options.rename(),
            options.dropTotals(),
            missingIsBlank,
            options.sourceColumn(),
            options.keepFormulas(),
            options.topic().metadata(),
            options.topic().start());
    return Fingerprints.hash(
        IntStream.range(0, values.size())
            .mapToObj(index -> index + "=" + values.get(index))
            .filter(option -> !option.matches("\\d+=(null|false|\\[]|\\{})"))
            .collect(Collectors.joining("\n")));
  }
}
