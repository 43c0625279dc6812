package dev.tenon.studio;

import dev.tenon.editor.PipelineText;
import dev.tenon.problem.Wording;
import dev.tenon.value.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The examples that ship with Tenon, which are opened as copies. */
record Examples(Path home) {
  private static final String PIPELINE = "pipeline.yaml";
  private static final Set<String> LEFT_OUT = Set.of("out", "expected", ".tenon");

  record Example(String id, @Nullable String description) {}

  List<Example> all() throws IOException {
    if (!Files.isDirectory(home)) {
      return List.of();
    }
    try (Stream<Path> folders = Files.list(home)) {
      return folders
          .filter(folder -> Files.isRegularFile(folder.resolve(PIPELINE)))
          .sorted()
          .map(
              folder ->
                  new Example(
                      String.valueOf(folder.getFileName()),
                      new PipelineText(PipelineText.read(folder.resolve(PIPELINE)))
                          .heading("description")
                          .orElse(null)))
          .toList();
    }
  }

  /** Gives the path of the copy's pipeline. */
  synchronized String copy(String id, StudioFolder folder) throws IOException {
    if (all().stream().noneMatch(example -> example.id().equals(id))) {
      throw new HttpError(404, "there is no example " + Wording.quoted(id));
    }
    Path from = home.resolve(id);
    Path root = folder.root();
    Path to =
        root.resolve(
            Names.unused(id, name -> Files.exists(root.resolve(name), LinkOption.NOFOLLOW_LINKS)));
    try (Stream<Path> paths = Files.walk(from)) {
      for (Path path : paths.map(from::relativize).toList()) {
        if (!LEFT_OUT.contains(path.getName(0).toString())) {
          Files.copy(from.resolve(path), to.resolve(path));
        }
      }
    }
    return folder.nameOf(to.resolve(PIPELINE));
  }
}
