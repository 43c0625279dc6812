package dev.tenon.store;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A dataset, such as {@code shop/prices}, and perhaps one of its versions.
 *
 * @param version null for the latest
 */
public record DatasetName(String name, @Nullable Long version) {
  public static final String PREFIX = "dataset:";
  private static final String PART = "[^/@:*?\\s\\p{Cc}](?:[^/@:*?\\p{Cc}]*[^/@:*?\\s\\p{Cc}])?";
  private static final String FORM = "(" + PART + "/" + PART + ")(?:@(\\d{1,15}))?";

  static boolean isIn(String location) {
    return location.startsWith(PREFIX);
  }

  /** The prefix may be left out. */
  public static DatasetName of(String text) {
    Matcher parts =
        Pattern.compile(FORM).matcher(isIn(text) ? text.substring(PREFIX.length()) : text);
    if (!parts.matches()) {
      throw Problem.of(Wording.quoted(text) + " is not the name of a dataset")
          .exception(
              "write REPOSITORY/NAME, as in shop/prices; shop/prices@3 is its third version");
    }
    return new DatasetName(
        parts.group(1), parts.group(2) == null ? null : Long.valueOf(parts.group(2)));
  }

  /** The name, for something that makes a new version. */
  public String toChange() {
    if (version != null) {
      throw Problem.of("a version never changes")
          .exception("leave out @" + version + ", to make a new one");
    }
    return name;
  }

  @Override
  public String toString() {
    return version == null ? name : name + "@" + version;
  }
}
