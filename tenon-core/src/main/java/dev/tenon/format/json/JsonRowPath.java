package dev.tenon.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tenon.format.csv.TextFile;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys that lead from the top of a file to its rows.
 *
 * <pre>
 * {"next": null, "data": [{"id": 1, "items": [{"sku": "a"}]}]}
 * rows: data.items     outer = [data], inner = [items]     columns: id, items.sku
 * </pre>
 *
 * @param outer those that lead to the first list; none where the file itself is that list
 * @param inner those that lead on from the objects of that list
 */
record JsonRowPath(List<String> outer, List<String> inner) implements Serializable {
  private static final int MOST_OFFERED = 12;

  /**
   * Finds the rows, which takes a pass over a file that is one object.
   *
   * @param lines whether the file is named as JSON Lines, and so is a list even of one object
   * @param given the option {@code rows}
   */
  static JsonRowPath find(TextFile file, boolean lines, @Nullable String given) {
    ListSearch search = new ListSearch(given);
    if (lines || !search.readLoneObject(file)) {
      return new JsonRowPath(List.of(), given == null ? List.of() : keysOf(given));
    } else if (search.named != null) {
      return search.named;
    } else if (given == null && search.ofObjects.size() <= 1) {
      return new JsonRowPath(search.ofObjects.stream().findAny().orElse(List.of()), List.of());
    }
    List<String> paths = search.ofObjects.stream().map(keys -> String.join(".", keys)).toList();
    List<Fix> fixes =
        paths.stream()
            .map(path -> Fix.of("Read the list " + Wording.printable(path), "rows", path))
            .toList();
    throw Problem.at(
            Place.of(file.name()),
            given == null
                ? "the file has several lists of objects: " + Wording.list(paths)
                : "there is no list at " + Wording.quoted(given))
        .withFixes(fixes)
        .exception(
            given == null
                ? "name the one that holds the rows, as in " + fixes.get(0)
                : Suggestions.hint(given, paths, "lists of objects"));
  }

  /** Refuses an inner key that none of the objects on the way to it had. */
  void checkFound(JsonKeyTree keys, String file) {
    JsonKeyTree.Key at = keys.root;
    for (String key : inner) {
      List<String> known = at.childNames();
      if (known.isEmpty()) {
        return;
      } else if (!known.contains(key)) {
        throw FileProblems.at(
            file,
            "rows: names the key " + Wording.quoted(key) + ", which no object has there",
            Suggestions.hint(key, known, "keys"));
      }
      at = keys.child(at, key);
    }
  }

  private static List<String> keysOf(String path) {
    return List.of(path.split("\\.", -1));
  }

  /** Looks for the lists that lie in no other list. */
  private static final class ListSearch {
    private final @Nullable String given;
    private final List<List<String>> ofObjects = new ArrayList<>();
    private @Nullable JsonRowPath named;

    ListSearch(@Nullable String given) {
      this.given = given;
    }

    /** False if the file is anything but one object. */
    boolean readLoneObject(TextFile file) {
      try (JsonParser parser = JsonObjectReader.FACTORY.createParser(file.address().read())) {
        try {
          if (parser.nextToken() != JsonToken.START_OBJECT) {
            return false;
          }
          readObject(parser, new ArrayList<>());
          return parser.nextToken() == null;
        } catch (JsonProcessingException e) {
          throw JsonObjectReader.explain(e, file.name(), parser, 0);
        }
      } catch (IOException e) {
        throw FileProblems.cannotRead(file.name(), e);
      }
    }

    private void readObject(JsonParser parser, List<String> keys) throws IOException {
      for (String key; (key = parser.nextFieldName()) != null; keys.remove(keys.size() - 1)) {
        keys.add(key);
        JsonToken token = parser.nextToken();
        if (token == JsonToken.START_OBJECT) {
          readObject(parser, keys);
        } else if (token == JsonToken.START_ARRAY) {
          readList(parser, List.copyOf(keys));
        }
      }
    }

    private void readList(JsonParser parser, List<String> keys) throws IOException {
      boolean hasObject = false;
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        hasObject |= parser.currentToken() == JsonToken.START_OBJECT;
        parser.skipChildren();
      }
      if (hasObject && ofObjects.size() < MOST_OFFERED) {
        ofObjects.add(keys);
      }
      // Compared as text, since a key may itself hold a dot.
      String path = String.join(".", keys);
      if (path.equals(given)) {
        named = new JsonRowPath(keys, List.of());
      } else if (named == null && given != null && given.startsWith(path + ".")) {
        named = new JsonRowPath(keys, keysOf(given.substring(path.length() + 1)));
      }
    }
  }
}
