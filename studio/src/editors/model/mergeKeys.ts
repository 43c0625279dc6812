// A merge's keys pair up by position, and `_key[n]` names a position. So a key never changes its
// position in one input alone, and the outputs follow the first input's columns.

import { formerName, isVacancy, vacancyFor, vacancyOf } from "../../document/vacancy";
import { firstOf, type MergeSource, type Output, replaceTerms } from "./mergeOutput";
import { moved, reference, sameName } from "./names";

/** Each input's keys. */
export type Keys = string[][];

export function addKey(keys: Keys, input: number, column: string): Keys {
  const own = keys[input] ?? [];
  const place = vacancyFor(column, own);
  return keys.with(input, place < 0 ? [...own, column] : own.with(place, column));
}

/** Leaves a vacancy while another input has a key there. Removing the vacancy removes those too. */
export function removeKey(keys: Keys, input: number, place: number): Keys {
  const own = keys[input] ?? [];
  const key = own[place] ?? "";
  const hasPartner = keys.some((it) => it !== own && it[place] && !isVacancy(it[place]));
  if (hasPartner && !isVacancy(key)) return keys.with(input, own.with(place, vacancyOf(key)));
  return keys.map((it) => it.toSpliced(place, 1));
}

export const moveKey = (keys: Keys, from: number, to: number): Keys =>
  keys.map((own) => (Math.max(from, to) < own.length ? moved(own, from, to) : own));

/** A column that is another of the input's keys changes places with the one that it replaces. */
export function replaceKey(keys: Keys, input: number, place: number, column: string): Keys {
  const own = keys[input] ?? [];
  const others = own.map((key) => (sameName(key, column) ? (own[place] as string) : key));
  return keys.with(input, others.with(place, column));
}

/** The outputs once the inputs have these keys. One whose key is gone takes that key's columns. */
export function outputsAfter(outputs: Output[], sources: MergeSource[], keys: Keys): Output[] {
  const before = sources.map((source) => source.keys);
  const columnsAt = (all: Keys, place: number) =>
    firstOf(
      sources.flatMap(({ name }, input) => {
        const key = all[input]?.[place];
        return key ? reference(name, formerName(key)) : [];
      }),
    );
  const leading = (keys[0] ?? []).map(formerName);

  function follow(term: string): string {
    const place = Number(/^_key\[(\d+)\]$/.exec(term)?.[1]) - 1;
    const key = before[0]?.[place];
    if (key === undefined) return term;
    const now = leading.findIndex((other) => sameName(other, formerName(key)));
    return now < 0 ? columnsAt(before, place) : `_key[${now + 1}]`;
  }

  return outputs.map(([name, expression]) => {
    const isKeyAgain = leading.findIndex(
      (_, place) =>
        expression === columnsAt(keys, place) && expression !== columnsAt(before, place),
    );
    return [name, isKeyAgain < 0 ? replaceTerms(expression, follow) : `_key[${isKeyAgain + 1}]`];
  });
}
