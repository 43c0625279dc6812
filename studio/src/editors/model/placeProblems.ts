import { isScalar } from "yaml";
import type { Problem } from "../../api/types";
import { type Entry, endOf, entriesIn, parseSource, trail } from "../../document/source";

/** A problem, with the option that it points at and, if it can be known, the part of its value. */
export type PlacedProblem = { problem: Problem; path: string[]; span?: [from: number, to: number] };

export function placeProblems(text: string, step: string, problems: Problem[]): PlacedProblem[] {
  if (problems.length === 0) return [];
  const body = trail(parseSource(text), ["steps", step])[2];
  const lines = text.split("\n");
  return problems.map((problem) => {
    if (!body || problem.line === undefined) return { problem, path: [] };
    const before = lines.slice(0, problem.line - 1);
    const offset = before.reduce((sum, line) => sum + line.length + 1, (problem.column ?? 1) - 1);
    const entries = entriesAround(text, body, offset);
    const path = entries.map((entry) => `${entry.name}`);
    // An option that is missing has no place in the text, but it has a field.
    const { missing } = problem;
    if (missing?.category === "option")
      return { problem: { ...problem, hint: undefined }, path: [missing.name] };
    return { problem, path, span: spanIn(text, entries.at(-1), offset, problem.length ?? 1) };
  });
}

function entriesAround(text: string, parent: Entry, offset: number): Entry[] {
  const entry = entriesIn(parent.node).find(
    (it) => ((it.key ?? it.node)?.range[0] ?? Infinity) <= offset && offset <= endOf(text, it),
  );
  return entry ? [entry, ...entriesAround(text, entry, offset)] : [];
}

function spanIn(text: string, entry: Entry | undefined, offset: number, length: number) {
  if (!isScalar(entry?.node)) return undefined;
  const value = String(entry.node.value);
  const [start, end] = entry.node.range;
  // A value with escapes or folded lines does not stand in the text letter for letter.
  const inset = text.slice(start, end).indexOf(value);
  const from = offset - start - inset;
  if (inset < 0 || from < 0) return undefined;
  return [from, Math.min(from + length, value.length)] as [number, number];
}
