import { isAlias, isMap, isScalar, isSeq, type ParsedNode, visit } from "yaml";
import { printBlock, printFlow } from "./print";
import {
  commentsWithin,
  type Entry,
  entriesIn,
  parseSource,
  type Source,
  scalarText,
  textIn,
  trail,
} from "./source";
import { insertEntry, removeEntry, renameKey, replaceValue, respell, swapEntries } from "./splice";
import {
  entriesOf,
  isMapping,
  type Mapping,
  type Path,
  sameValue,
  type Value,
  valueAt,
  withValue,
} from "./value";

/** An edit that was refused, with the reason in a user's words. The text is as it was. */
export class EditError extends Error {}

/** Sets the value at a path or, if undefined, removes it. */
export function setValue(text: string, path: Path, value: Value | undefined): string {
  return rewrite(text, (whole) => withValue(whole, path, value) ?? "");
}

/**
 * Makes the text say what `change` gives, by splicing only where the two differ. The result is read
 * back, so an edit is either exact or refused.
 */
export function rewrite(text: string, change: (whole: Value) => Value): string {
  let source = parseSource(text.replaceAll("\r\n", "\n"));
  if (source.fault) throw new EditError(`Mend the YAML first: ${source.fault.message}`);
  const wanted = change(source.value);
  if (sameValue(source.value, wanted)) return text;

  const seen = new Set<string>();
  while (!sameValue(source.value, wanted)) {
    seen.add(source.text);
    source = parseSource(nextText(source, [], wanted));
    if (source.fault || seen.has(source.text) || seen.size > MOST_SPLICES) {
      throw new EditError("This part of the file can only be changed in the YAML view");
    }
  }
  return text.includes("\r\n") ? source.text.replaceAll("\n", "\r\n") : source.text;
}

const MOST_SPLICES = 2000;

/** One splice that brings the value at the path nearer to what is wanted. */
function nextText(source: Source, path: Path, wanted: Value): string {
  const { text } = source;
  const entries = trail(source, path);
  const entry = entries.at(-1) as Entry;
  const { node } = entry;
  const current = valueAt(source.value, path);

  if (node && !isAlias(node) && node.anchor) {
    const unshared = spellOutAlias(source, node, false);
    if (unshared) return unshared;
  }
  if (node && entriesIn(node).length > 0 && Object.keys(wanted).length > 0) {
    if (isMap(node) && isMapping(wanted)) return nextOfMapping(source, path, node, wanted);
    if (isSeq(node) && Array.isArray(wanted)) {
      return nextOfList(source, path, node, current as Value[], wanted);
    }
  }
  const parent = entries.at(-2)?.node;
  if (parent) {
    return (
      spellOutAlias(source, node, true) ??
      nextOfNames(text, parent, entry, wanted) ??
      replaceValue(text, parent, entry, wanted)
    );
  }
  const comments = node ? text.slice(0, node.range[0]) : text.replace(/[^\n]$/, "$&\n");
  return `${comments}${printBlock(wanted, -2).trimStart()}\n`;
}

function nextOfMapping(source: Source, path: Path, node: ParsedNode, wanted: Mapping): string {
  const { text } = source;
  const entries = entriesIn(node);
  const have = entries.map((entry) => `${entry.name}`);
  const want = entriesOf(wanted).map(([key]) => key);
  const gone = have.findIndex((key) => !want.includes(key));
  const added = want.findIndex((key) => !have.includes(key));
  const addedKey = want[added] as string;

  if (gone >= 0 && gone === added && have.length === want.length) {
    return renameKey(text, node, entries[gone] as Entry, addedKey);
  }
  if (added >= 0) {
    const index = have.indexOf(want[added - 1] as string) + 1 || have.length;
    return insertEntry(text, node, index, addedKey, wanted[addedKey] as Value);
  }
  if (gone >= 0) {
    return spellOutAlias(source, entries[gone]?.node, true) ?? removeEntry(text, node, gone);
  }
  const misplaced = have.findIndex((key, index) => key !== want[index]);
  if (misplaced >= 0) {
    const other = entries[have.indexOf(want[misplaced] as string)] as Entry;
    return (
      spellOutAlias(source, node, true) ??
      swapEntries(text, node, entries[misplaced] as Entry, other)
    );
  }
  const key = want.find((it) => !sameValue(valueAt(source.value, [...path, it]), wanted[it]));
  return nextText(source, [...path, key as string], wanted[key as string] as Value);
}

function nextOfList(source: Source, path: Path, node: ParsedNode, have: Value[], want: Value[]) {
  const differs = have.findIndex((item, index) => !sameValue(item, want[index]));
  const index = differs < 0 ? have.length : differs;
  if (have.length > want.length) {
    return spellOutAlias(source, node, true) ?? removeEntry(source.text, node, index);
  }
  // An item that is wanted first is added second, and then moves up.
  const later = have.findIndex(
    (item, at) => at > index && sameValue(item, want[index]) && !sameValue(item, want[at]),
  );
  if (have.length < want.length && later < 0) {
    return insertEntry(source.text, node, index || 1, undefined, want[index] as Value);
  }
  if (later < 0) return nextText(source, [...path, index], want[index] as Value);
  const items = entriesIn(node);
  return (
    spellOutAlias(source, node, true) ??
    swapEntries(source.text, node, items[index] as Entry, items[later] as Entry)
  );
}

/**
 * Names are written as one alone, as a list or as a mapping. Where they have comments, they go from
 * one form to another an entry at a time, so that each comment stays with its name.
 */
function nextOfNames(text: string, parent: ParsedNode, entry: Entry, wanted: Value) {
  const entries = entriesIn(entry.node);
  const names = entries.map(({ key, node }) => scalarText(key ?? node));
  const arePlain =
    entries.every(({ node }) => isScalar(node) && !textIn(text, node).includes("\n")) &&
    new Set(names.filter(Boolean)).size === names.length;
  if (!entry.node || !arePlain || commentsWithin(text, entry).length === 0) return undefined;
  if (typeof wanted !== "string") {
    return Object.keys(wanted).length > 0 ? respell(text, parent, entry) : undefined;
  }
  const other = names.findIndex((name) => name !== wanted);
  return names.length > 1 ? removeEntry(text, entry.node, other) : undefined;
}

/**
 * Writes out one alias of the node (or, if `within`, of anything inside it), so that changing the
 * node changes nothing else. Undefined if there is none.
 */
function spellOutAlias(source: Source, node: ParsedNode | null | undefined, within: boolean) {
  let result: string | undefined;
  if (!node) return result;
  visit(source.document, {
    Alias(_, alias) {
      const target = alias.resolve(source.document) as ParsedNode | undefined;
      if (!target || !alias.range) return;
      const inside = target.range[0] >= node.range[0] && target.range[1] <= node.range[1];
      if (target !== node && !(within && inside)) return;
      const printed = printFlow(source.plain(target));
      result = source.text.slice(0, alias.range[0]) + printed + source.text.slice(alias.range[1]);
      return visit.BREAK;
    },
  });
  return result;
}
