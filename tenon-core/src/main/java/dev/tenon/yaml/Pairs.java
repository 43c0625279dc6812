package dev.tenon.yaml;

import java.util.List;

/** Names that pair up, written as a name, a list of names, or a mapping from one to the other. */
public record Pairs(List<Entry<Text>> entries, boolean mapped, Span span) {

  public List<Text> keys() {
    return entries.stream().map(Entry::key).toList();
  }

  public List<Text> values() {
    return entries.stream().map(Entry::value).toList();
  }
}
