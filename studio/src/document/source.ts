import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type ParsedNode,
  parseDocument,
} from "yaml";
import { mappingOf, type Path, type Value } from "./value";

/** A text with its YAML nodes. Tenon refuses a text that has a `fault`, so it cannot be edited. */
export type Source = {
  text: string;
  document: Document.Parsed;
  value: Value;
  plain: (node: ParsedNode) => Value;
  fault?: { message: string; offset: number };
};

/** An entry of a mapping or, without a key, an item of a list. */
export type Entry = { name: string | number; key?: ParsedNode; node: ParsedNode | null };

// Tenon's own limits are lower. These only keep a loop of aliases from hanging the page.
const MOST_NODES = 1_000_000;
const MOST_DEPTH = 100;

export function parseSource(text: string): Source {
  const options = { schema: "failsafe", keepSourceTokens: true, prettyErrors: false } as const;
  const document = parseDocument(text, options);
  const error = document.errors[0];
  let fault = error && { message: error.message, offset: error.pos[0] };
  let nodes = 0;

  function plain(node: unknown, depth: number): Value {
    if (++nodes > MOST_NODES || depth > MOST_DEPTH) {
      nodes = MOST_NODES;
      fault ??= { message: "The aliases expand without end", offset: 0 };
      return "";
    }
    if (isAlias(node)) return plain(node.resolve(document), depth + 1);
    if (isSeq(node)) return node.items.map((item) => plain(item, depth + 1));
    if (!isMap(node)) return scalarText(node);
    return mappingOf(node.items.map((it) => [scalarText(it.key), plain(it.value, depth + 1)]));
  }

  const value = plain(document.contents, 0);
  return { text, document, value, fault, plain: (node) => plain(node, 0) };
}

export const scalarText = (node: unknown) => (isScalar(node) ? String(node.value ?? "") : "");

export function entriesIn(node: ParsedNode | null | undefined): Entry[] {
  if (isSeq(node)) return node.items.map((item, name) => ({ name, node: item as ParsedNode }));
  if (!isMap(node)) return [];
  return node.items.map(({ key, value }) => ({ name: scalarText(key), key, node: value }));
}

/** The entries along a path, the whole document first, as far as they exist. */
export function trail(source: Source, path: Path): Entry[] {
  const found: Entry[] = [{ name: "", node: source.document.contents }];
  for (const name of path) {
    const entry = entriesIn(found.at(-1)?.node).find((it) => `${it.name}` === `${name}`);
    if (!entry) break;
    found.push(entry);
  }
  return found;
}

export const isFlow = (node: unknown) => (isMap(node) || isSeq(node)) && node.flow === true;
export const isBlock = (node: unknown) => (isMap(node) || isSeq(node)) && !node.flow;

export const lineStart = (text: string, offset: number) =>
  offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

export const columnOf = (text: string, offset: number) => offset - lineStart(text, offset);

/** Where an entry's content ends: before any comment or line break that follows it. */
export function endOf(text: string, { key, node }: Entry): number {
  const last = isBlock(node) ? entriesIn(node).at(-1) : undefined;
  if (last) return endOf(text, last);
  let end = (node ?? key)?.range[1] ?? 0;
  while (end > 0 && /[ \t\n]/.test(text.charAt(end - 1))) end--;
  return end;
}

/** Where an entry starts: at its key or, in a block list, at its dash. */
export function startOf(parent: ParsedNode, entry: Entry): number {
  const token = parent.srcToken;
  if (token?.type === "block-seq") {
    const dashes = token.items.flatMap((it) => it.start.filter((t) => t.type === "seq-item-ind"));
    return dashes[entry.name as number]?.offset ?? 0;
  }
  return (entry.key ?? entry.node)?.range[0] ?? 0;
}

export const textIn = (text: string, { range }: ParsedNode) => text.slice(range[0], range[1]);

/** The comments before and between the entries of a value of several lines, and after its last. */
export function commentsWithin(text: string, entry: Entry): { comment: string; alone: boolean }[] {
  const { key, node } = entry;
  const entries = entriesIn(node);
  const opening = key?.range[1] ?? node?.range[0] ?? 0;
  if (!node || entries.length === 0 || endOf(text, entry) <= lineEnd(text, opening)) return [];
  const starts = [opening, ...entries.map((it) => endOf(text, it))];
  const ends = [...entries.map((it) => startOf(node, it)), lineEnd(text, endOf(text, entry))];
  return starts.flatMap((start, index) =>
    [...text.slice(start, ends[index]).matchAll(/(\n *)?(#.*)/g)].map(([, line, comment = ""]) => ({
      comment,
      alone: line !== undefined,
    })),
  );
}

export function endsInComment(source: Source, path: Path): boolean {
  const end = endOf(source.text, trail(source, path).at(-1) as Entry);
  return /^,?\s+#/.test(source.text.slice(end, lineEnd(source.text, end)));
}
