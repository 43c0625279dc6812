package dev.tenon.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Someone who sends, edits and renames the files of {@code in/} at random. Each row starts with its
 * file's number, so the order of sending can be told whatever the files are called later.
 */
final class RandomInbox {
  private static final String HEADER = "file,id,n\n";
  private static final List<String> NUMBERS = List.of("", "3", "1.50", "-7");
  private static final List<String> UNREADABLE =
      List.of(HEADER + "0,\"k1,1\n", HEADER + "0,k1,1\n0,k2,2,2\n", "file,other\n0,1\n");

  private final Path folder;
  private final Random random;
  private final Map<Path, String> beforeEdit = new HashMap<>();
  private final Set<Path> renamed = new HashSet<>();
  private int sent = 100;
  private String latest = "";

  RandomInbox(Path folder, Random random) throws IOException {
    this.folder = folder;
    this.random = random;
    Files.createDirectories(folder.resolve("in"));
    // The first file shows that n has fractions, as a table's column cannot be widened.
    send(HEADER + sent + ",k0,1.50\n");
  }

  void sendNew() throws IOException {
    send(rows(sent, "k"));
  }

  void sendSameBytes() throws IOException {
    if (beforeEdit.isEmpty()) {
      send(latest);
    }
  }

  void sendUnreadable() throws IOException {
    Files.writeString(next(), UNREADABLE.get(random.nextInt(UNREADABLE.size())));
  }

  /** A mended file is read out of turn, so it gets keys that no other file has. */
  void mend() throws IOException {
    for (String name : unreadable()) {
      int number = sent++;
      Files.writeString(folder.resolve(name), rows(number, "m" + number + "x"));
    }
  }

  /** A file that is both edited and renamed between two runs is a new one, so none is. */
  void edit() throws IOException {
    for (Path file : pick(renamed)) {
      String text = Files.readString(file);
      beforeEdit.putIfAbsent(file, text);
      Files.writeString(file, text + text.lines().toList().get(1) + "\n");
    }
  }

  void rename() throws IOException {
    for (Path file : pick(beforeEdit.keySet())) {
      String name = file.getFileName().toString().replace(".csv", "r.csv");
      renamed.add(Files.move(file, file.resolveSibling(name)));
    }
  }

  boolean hasEdits() {
    return !beforeEdit.isEmpty();
  }

  /** Puts back those that are still in the inbox. */
  void undoEdits() throws IOException {
    for (Map.Entry<Path, String> edit : beforeEdit.entrySet()) {
      if (Files.exists(edit.getKey())) {
        Files.writeString(edit.getKey(), edit.getValue());
      }
    }
  }

  /** A run has succeeded, so the store knows every file as it is. */
  void settle() {
    beforeEdit.clear();
    renamed.clear();
  }

  Set<String> unreadable() throws IOException {
    Set<String> names = new TreeSet<>();
    for (Path file : filesIn("in")) {
      if (UNREADABLE.contains(Files.readString(file))) {
        names.add("in/" + file.getFileName());
      }
    }
    return names;
  }

  /** The text of every readable file in the archive and the inbox, in the order of sending. */
  List<String> readable() throws IOException {
    List<String> texts = new ArrayList<>();
    for (String place : List.of("done", "in")) {
      for (Path file : filesIn(place)) {
        texts.add(Files.readString(file));
      }
    }
    return texts.stream().filter(text -> !UNREADABLE.contains(text)).sorted().toList();
  }

  private void send(String text) throws IOException {
    latest = text;
    Files.writeString(next(), text);
  }

  private Path next() {
    return folder.resolve("in/" + sent++ + ".csv");
  }

  private String rows(int file, String keys) {
    StringBuilder rows = new StringBuilder(HEADER);
    for (int row = random.nextInt(3); row >= 0; row--) {
      String number = NUMBERS.get(random.nextInt(NUMBERS.size()));
      rows.append(file + "," + keys + random.nextInt(4) + "," + number + "\n");
    }
    return rows.toString();
  }

  /** One readable file of the inbox, or none. One that has a twin keeps its bytes and its name. */
  private List<Path> pick(Set<Path> except) throws IOException {
    List<String> texts = readable();
    List<Path> files = new ArrayList<>();
    for (Path file : filesIn("in")) {
      String start = Files.readString(file).substring(0, HEADER.length() + 3);
      if (!except.contains(file)
          && texts.stream().filter(text -> text.startsWith(start)).count() == 1) {
        files.add(file);
      }
    }
    return files.isEmpty() ? files : List.of(files.get(random.nextInt(files.size())));
  }

  private List<Path> filesIn(String place) throws IOException {
    if (!Files.isDirectory(folder.resolve(place))) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder.resolve(place))) {
      return files.sorted().toList();
    }
  }
}
