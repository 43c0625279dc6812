// The smallest changes to a YAML text. Each touches only the characters of one or two entries.

import { isScalar, isSeq, type ParsedNode } from "yaml";
import { fitsLiteralBlock, printBlock, printFlow, printScalar } from "./print";
import {
  columnOf,
  commentsWithin,
  type Entry,
  endOf,
  entriesIn,
  isBlock,
  isFlow,
  lineEnd,
  lineStart,
  scalarText,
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

  const indent = columnOf(text, start);
  const firstEnd = lineEnd(text, from);
  const within = commentsWithin(text, entry);
  const beside = within.find(({ alone }) => !alone);
  const comment =
    end <= firstEnd
      ? text.slice(end, firstEnd)
      : (/^(?:\s*[|>][-+\d]*)?(\s+#.*)$/.exec(text.slice(from, firstEnd))?.[1] ??
        (beside ? ` ${beside.comment}` : ""));
  // The value's lines go, so its other comments move above the entry.
  const above = within
    .filter((it) => it !== beside)
    .map((it) => `${it.comment}\n${" ".repeat(indent)}`);
  const to = lineEnd(text, end);
  const aligned = isScalar(entry.node) && head && /^ +(?=[^\s#])/.exec(text.slice(from, end))?.[0];
  const first = aligned ? aligned + head.slice(1) : head;
  const printed = swallowsWhatFollows(text, to, indent, value)
    ? ` ${printFlow(value)}${comment}`
    : [first + comment, ...body].join("\n");
  return splice(splice(text, from, to, printed), start, start, above.join(""));
}

/** Turns a list of names into the mapping of each to itself, or a mapping into its list of keys. */
export function respell(text: string, parent: ParsedNode, entry: Entry): string {
  const node = entry.node as ParsedNode;
  const entries = entriesIn(node);
  const inBraces = isFlow(node);
  // A list may stand in the column of its key, which a mapping may not.
  const isFlush = columnOf(text, node.range[0]) === columnOf(text, startOf(parent, entry));
  const respelled = entries.reduceRight((sofar, item) => {
    const name = printScalar(scalarText(item.key ?? item.node), inBraces);
    const printed = isSeq(node) ? `${name}: ${name}` : inBraces ? name : `- ${name}`;
    return splice(sofar, startOf(node, item), endOf(text, item), (isFlush ? "  " : "") + printed);
  }, text);
  if (!inBraces) return respelled;
  const [open, close] = [node.range[0], node.range[1] - 1 + respelled.length - text.length];
  const closed = splice(respelled, close, close + 1, isSeq(node) ? "}" : "]");
  return splice(closed, open, open + 1, isSeq(node) ? "{" : "[");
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

/** Removes an entry, but not the comments above it. The parent has at least one more. */
export function removeEntry(text: string, parent: ParsedNode, index: number): string {
  const entries = entriesIn(parent);
  const [previous, entry, next] = [entries[index - 1], entries[index] as Entry, entries[index + 1]];
  const start = startOf(parent, entry);
  const end = endOf(text, entry);
  const startsLine = !text.slice(lineStart(text, start), start).trim();
  const endsLine = /^\s*,?(\s+#.*|\s*)$/.test(text.slice(end, lineEnd(text, end)));
  if (startsLine && endsLine) {
    const [from, to] = [lineStart(text, start), linesOf(text, parent, entry)[1]];
    const betweenGaps = text.slice(0, from).endsWith("\n\n") && text.charAt(to + 1) === "\n";
    return splice(text, from, to + (betweenGaps ? 2 : 1), "");
  }
  if (next) {
    const comments = / ?#.*/s.exec(text.slice(end, startOf(parent, next)))?.[0] ?? "";
    return splice(text, start, startOf(parent, next), comments);
  }
  const previousEnd = endOf(text, previous as Entry);
  return splice(text, text.slice(previousEnd, start).includes("#") ? start : previousEnd, end, "");
}

export function renameKey(text: string, parent: ParsedNode, entry: Entry, name: string): string {
  const [from, to] = (entry.key as ParsedNode).range;
  return splice(text, from, to, printScalar(name, isFlow(parent)));
}

/** Swaps two entries, the first being the earlier. On lines of their own, their comments go too. */
export function swapEntries(text: string, parent: ParsedNode, first: Entry, second: Entry): string {
  const [a, b] = [partsOf(text, parent, first), partsOf(text, parent, second)];
  const shared = Math.min(a.length, b.length);
  const spans = [...a.slice(0, shared), ...b.slice(0, shared)];
  const texts = spans.map((span) => text.slice(...span));
  return spans.reduceRight(
    (sofar, span, index) => splice(sofar, ...span, texts[(index + shared) % spans.length] ?? ""),
    text,
  );
}

/** What moves with an entry. In braces its comma stays, which parts it from its comment. */
function partsOf(text: string, parent: ParsedNode, entry: Entry): [number, number][] {
  if (isBlock(parent)) return [linesOf(text, parent, entry)];
  const [start, end] = [startOf(parent, entry), endOf(text, entry)];
  const rest = /^(\s*,|)(\s+#.*|\s*)$/.exec(text.slice(end, lineEnd(text, end)));
  const content: [number, number] = [start, end];
  return rest ? [content, [end + (rest[1]?.length ?? 0), lineEnd(text, end)]] : [content];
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
