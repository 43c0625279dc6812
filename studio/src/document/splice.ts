// The smallest changes to a YAML text. Each touches only the characters of one or two entries.

import { isScalar, type ParsedNode } from "yaml";
import { fitsLiteralBlock, printBlock, printFlow, printScalar } from "./print";
import {
  columnOf,
  type Entry,
  endOf,
  entriesIn,
  isBlock,
  isFlow,
  lineEnd,
  lineStart,
  startOf,
} from "./source";
import type { Value } from "./value";

const splice = (text: string, from: number, to: number, insert: string) =>
  text.slice(0, from) + insert + text.slice(to);

export function replaceValue(text: string, parent: ParsedNode, entry: Entry, value: Value): string {
  const end = endOf(text, entry);
  const start = startOf(parent, entry);
  if (isFlow(parent)) {
    const from = entry.key?.range[1] ?? start;
    return splice(text, from, end, (entry.key ? ": " : "") + printFlow(value));
  }
  const from = (entry.key ? text.indexOf(":", entry.key.range[1]) : start) + 1;
  const staysInBraces = isFlow(entry.node) && entriesIn(entry.node).length > 0;
  const [head = "", ...body] = (
    staysInBraces && typeof value !== "string"
      ? ` ${printFlow(value)}`
      : printBlock(value, columnOf(text, start))
  ).split("\n");

  const firstEnd = lineEnd(text, from);
  const comment =
    end <= firstEnd
      ? text.slice(end, firstEnd)
      : (/^(?:\s*[|>][-+\d]*)?(\s+#.*)$/.exec(text.slice(from, firstEnd))?.[1] ?? "");
  const to = lineEnd(text, end);
  if (swallowsWhatFollows(text, to, columnOf(text, start), value)) {
    return splice(text, from, to, ` ${printFlow(value)}${comment}`);
  }
  const aligned = isScalar(entry.node) && head && /^ +(?=[^\s#])/.exec(text.slice(from, end))?.[0];
  const first = aligned ? aligned + head.slice(1) : head;
  return splice(text, from, to, [first + comment, ...body].join("\n"));
}

/** Adds an entry after the one at `index - 1`. The parent has at least one. */
export function insertEntry(
  text: string,
  parent: ParsedNode,
  index: number,
  key: string | undefined,
  value: Value,
): string {
  const entries = entriesIn(parent);
  const previous = entries[index - 1] as Entry;
  const label = key === undefined ? "" : `${printScalar(key, isFlow(parent))}:`;
  if (isFlow(parent)) {
    const end = endOf(text, previous);
    const start = startOf(parent, previous);
    const before = text.slice(lineStart(text, start), start);
    const printed = `${label} ${printFlow(value)}`.trimStart();
    if (before.trim()) return splice(text, end, end, `, ${printed}`);
    // One entry a line: a comment stays beside the entry that it was written for.
    const rest = /^(\s*,)?(\s+#.*)$/.exec(text.slice(end, lineEnd(text, end)));
    const added = `,${rest?.[2] ?? ""}\n${before}${printed}${rest?.[1] ?? ""}`;
    return splice(text, end, end + (rest?.[0].length ?? 0), added);
  }
  const indent = columnOf(text, startOf(parent, entries[0] as Entry));
  const at = endOfNotes(text, lineEnd(text, endOf(text, previous)), indent);
  const printed = printBlock(value, indent);
  return splice(text, at, at, `\n${" ".repeat(indent)}${label || "-"}${printed}`);
}

/** Removes an entry with its comments. The parent has at least one more. */
export function removeEntry(text: string, parent: ParsedNode, index: number): string {
  const entries = entriesIn(parent);
  const [previous, entry, next] = [entries[index - 1], entries[index] as Entry, entries[index + 1]];
  const start = startOf(parent, entry);
  const end = endOf(text, entry);
  const startsLine = !text.slice(lineStart(text, start), start).trim();
  const endsLine = /^\s*,?(\s+#.*|\s*)$/.test(text.slice(end, lineEnd(text, end)));
  if (startsLine && endsLine) {
    const [from, to] = linesOf(text, parent, entry);
    const betweenGaps = text.slice(0, from).endsWith("\n\n") && text.charAt(to + 1) === "\n";
    return splice(text, from, to + (betweenGaps ? 2 : 1), "");
  }
  if (next) return splice(text, start, startOf(parent, next), "");
  const previousEnd = endOf(text, previous as Entry);
  return splice(text, text.slice(previousEnd, start).includes("#") ? start : previousEnd, end, "");
}

export function renameKey(text: string, parent: ParsedNode, entry: Entry, name: string): string {
  const [from, to] = (entry.key as ParsedNode).range;
  return splice(text, from, to, printScalar(name, isFlow(parent)));
}

/** Swaps two entries, the first being the earlier. In a block, their comments go with them. */
export function swapEntries(text: string, parent: ParsedNode, first: Entry, second: Entry): string {
  const span = (entry: Entry): [number, number] =>
    isBlock(parent) ? linesOf(text, parent, entry) : [startOf(parent, entry), endOf(text, entry)];
  const [a, b] = [span(first), span(second)];
  return splice(splice(text, ...b, text.slice(...a)), ...a, text.slice(...b));
}

/** An entry's lines, with the comments right above it and those indented below it. */
function linesOf(text: string, parent: ParsedNode, entry: Entry): [number, number] {
  const start = startOf(parent, entry);
  const indent = columnOf(text, start);
  let from = lineStart(text, start);
  while (from > 0 && text.startsWith(`${" ".repeat(indent)}#`, lineStart(text, from - 1))) {
    from = lineStart(text, from - 1);
  }
  return [from, endOfNotes(text, lineEnd(text, endOf(text, entry)), indent)];
}

/** From the end of a line, passes over the comments that are indented beyond `indent`. */
function endOfNotes(text: string, offset: number, indent: number): number {
  const notes = new RegExp(`(\\n\\s*?(?<=\\n) {${indent + 1},}#.*)*`, "y");
  notes.lastIndex = offset;
  return offset + (notes.exec(text)?.[0].length ?? 0);
}

/** A literal block would take an indented comment below it for its own last line. */
function swallowsWhatFollows(text: string, offset: number, indent: number, value: Value): boolean {
  const hasLiteral = (inner: Value): boolean =>
    typeof inner === "string" ? fitsLiteralBlock(inner) : Object.values(inner).some(hasLiteral);
  return hasLiteral(value) && endOfNotes(text, offset, indent) > offset;
}
