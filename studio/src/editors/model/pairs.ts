import { entriesOf, isMapping, listOf, mappingOf, textOf, type Value } from "../../document/value";
import { shortList } from "./names";

export type Pair = [left: string, right: string];

/** Pairs are written as a name, a list of names, or a mapping from the left's to the right's. */
export const readPairs = (value: Value | undefined): Pair[] =>
  isMapping(value)
    ? entriesOf(value).map(([left, right]) => [left, textOf(right)])
    : listOf(value).map((name) => [name, name]);

export const writePairs = (pairs: Pair[]): Value | undefined =>
  pairs.every(([left, right]) => left === right)
    ? shortList(pairs.map(([left]) => left))
    : mappingOf(pairs);

export const swapPairs = (value: Value | undefined) =>
  writePairs(readPairs(value).map(([left, right]) => [right, left]));
