package dev.tenon.format.layout;

import java.util.regex.Pattern;

/** Recognises the wording of the notes below a table. */
final class NoteText {
  private static final Pattern OPENING =
      Pattern.compile(
          "(?isU)((data )?sources?|(foot ?)?notes?|n\\.?b\\.?|key|legend|disclaimer|quellen?|hinweise?|anmerkung(en)?|fuente|fonte|notas?|bron|\u6ce8|\u5907\u6ce8|\u8bf4\u660e|\u8cc7\u6599) ?(\\d ?)?[:\uff1a].*"
              + "|(sources?|notes?) [-\u2013] .*"
              + "|(\\d\\d?/|[\u00b9\u00b2\u00b3\u2074-\u2079]+) ?[\"\u201c]?\\p{L}+ .*"
              + "|(foot)?notes|notas|fu\u00dfnoten"
              + "|(report |date |file |data )?(generated|exported|printed|downloaded|extracted|created|last updated)(:| on | at | by | from | (?=\\d)).*(\\d{4}|\\d[/.-]\\d+[/.-]\\d).*"
              + "|(copyright )?\u00a9.*|copyright .*\\d{4}.*|page \\d+( of \\d+)?");

  /** A footnote's mark, which the label of a row in a numbered list may have too. */
  private static final Pattern MARKED =
      Pattern.compile(
          "(?isU)([*\u2020\u2021]+|[(\\[](note )?\\w{1,2}[)\\]]|\\w\\)) ?\\p{L}+ .*|\\*+ \\p{L}.*"
              + "|(\\d\\d?\\.?|[a-z]|[-.:\u2013\u2026]{1,3}) (= )?(includ(es|ing)|exclud(es|ing)|provisional|preliminary|revised|estimated?|not (available|applicable)|nil)\\b.*");

  private static final Pattern END_MARKER =
      Pattern.compile(
          "(?isU)[-=*#_~<\\[ ]*(end of (the )?(file|report|data|list|statement|export|table)|eof)[-=*#_~>\\]. ]*|[-=*#_~]{2,} ?end\\b.*|[-=*_~]{3,}|\\(?\\d+ (rows?|records?)( affected| selected| exported| in set .*)?\\.?\\)?");

  private NoteText() {}

  /** Such as {@code Source: ONS}, {@code * provisional} or {@code Generated 2024-01-31}. */
  static boolean opensLikeNote(String text) {
    return opensOnlyNotes(text) || MARKED.matcher(text).matches();
  }

  /** Such as {@code Source: ONS}, but not {@code (a) Other costs}. */
  static boolean opensOnlyNotes(String text) {
    return OPENING.matcher(text).matches();
  }

  /** Such as {@code ***END OF FILE***} or {@code (3 rows)}. */
  static boolean isEndMarker(String text) {
    return END_MARKER.matcher(text).matches();
  }

  /** Counts two characters as a word in the scripts that have no spaces. */
  static int words(String text) {
    return text.split("\\s+", -1).length
        + (int) text.codePoints().filter(Character::isIdeographic).count() / 2;
  }
}
