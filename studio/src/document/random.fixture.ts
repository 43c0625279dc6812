import { mappingOf, type Value } from "./value";

const PIECES = [
  ..."ab1 ,:#-?*&!|>'\"`[]{}%@\\\n\té\u00a0\u0085\u2028😀",
  ": ",
  " #",
  "null",
  "---",
];

/** Random choices and awkward values, the same ones for the same seed. */
export function randomOf(seed: number) {
  let state = seed * 7919;
  const below = (limit: number) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const pick = <T>(items: T[]) => items[below(items.length)] as T;
  const some = <T>(most: number, make: () => T) => Array.from({ length: below(most + 1) }, make);
  const text = () => some(5, () => pick(PIECES)).join("");
  const value = (depth = 0): Value => {
    const shape = below(depth < 2 ? 4 : 2);
    if (shape < 2) return text();
    return shape === 2 ? some(3, text) : mappingOf(some(3, () => [text(), value(depth + 1)]));
  };
  return { below, pick, text, value };
}
