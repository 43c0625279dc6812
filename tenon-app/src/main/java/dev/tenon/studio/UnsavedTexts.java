package dev.tenon.studio;

import io.javalin.http.HandlerType;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Edits that are not saved yet. Each editor has its own, so that none can destroy another's. */
final class UnsavedTexts {
  private final RecordFolder<Unsaved> texts;

  /**
   * One editor's text.
   *
   * @param hash of the file that the edits started from
   * @param time of the last edit, in milliseconds since 1970
   */
  record Unsaved(String editor, String path, String text, @Nullable String hash, long time) {}

  UnsavedTexts(StudioFolder folder) {
    texts = new RecordFolder<>(folder, "unsaved", Unsaved.class);
  }

  void addTo(Api api) {
    api.get("unsaved", request -> Map.of("texts", of(String.valueOf(request.queryParam("path")))));
    api.add(
        HandlerType.PUT,
        "unsaved",
        request -> {
          Unsaved unsaved = Api.body(request, Unsaved.class);
          texts.put(unsaved.editor(), unsaved);
          return Map.of();
        });
    api.add(
        HandlerType.DELETE,
        "unsaved",
        request -> {
          texts.remove(String.valueOf(request.queryParam("editor")));
          return Map.of();
        });
  }

  /** The pipelines that have any. */
  List<String> paths() throws IOException {
    return texts.all().stream().map(Unsaved::path).toList();
  }

  /** Newest first. */
  private List<Unsaved> of(String path) throws IOException {
    return texts.all().stream()
        .filter(unsaved -> unsaved.path().equals(path))
        .sorted(Comparator.comparingLong(Unsaved::time).reversed())
        .toList();
  }

  void move(String from, String to) throws IOException {
    for (Unsaved old : of(from)) {
      texts.put(old.editor(), new Unsaved(old.editor(), to, old.text(), old.hash(), old.time()));
    }
  }

  void forget(String path) throws IOException {
    for (Unsaved old : of(path)) {
      texts.remove(old.editor());
    }
  }
}
