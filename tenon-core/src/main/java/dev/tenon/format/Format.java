package dev.tenon.format;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of file, known by their extensions. */
public enum Format {
  CSV,
  TSV,
  JSON,
  JSON_LINES,
  XLSX,
  XLS,
  PARQUET;

  public static boolean isGzip(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  /** The format that the extension, before any {@code .gz}, names. */
  public static @Nullable Format of(String name) {
    String plain = isGzip(name) ? name.substring(0, name.length() - ".gz".length()) : name;
    return switch (plain.substring(plain.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "csv", "txt" -> CSV;
      case "tsv", "tab" -> TSV;
      case "json" -> JSON;
      case "jsonl", "ndjson" -> JSON_LINES;
      case "xlsx", "xlsm", "xlsb", "ods" -> XLSX;
      case "xls" -> XLS;
      case "parquet" -> PARQUET;
      default -> null;
    };
  }

  public boolean isDelimited() {
    return this == CSV || this == TSV;
  }

  public boolean isWorkbook() {
    return this == XLSX || this == XLS;
  }

  public boolean isText() {
    return !isWorkbook() && this != PARQUET;
  }
}
