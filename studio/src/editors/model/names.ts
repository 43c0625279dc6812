/** Tenon looks a column up ignoring case, spaces and `_ - / .`. */
export const fold = (name: string) =>
  name
    .normalize("NFC")
    .toLowerCase()
    .replace(/[\s_\-/.]/g, "");

export const sameName = (a: string, b: string) => fold(a) === fold(b);

export const findName = (names: string[], name: string) =>
  names.includes(name) ? name : names.find((other) => sameName(other, name));

export function unusedName(name: string, taken: string[]): string {
  let candidate = name;
  for (let n = 2; findName(taken, candidate) !== undefined; n++) candidate = `${name}_${n}`;
  return candidate;
}

export const KEYWORDS = ["and", "or", "not", "in", "true", "false", "null"];

/** The name as it stands in an expression. */
export function quoteName(name: string): string {
  const plain = /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) && !KEYWORDS.includes(name.toLowerCase());
  return plain ? name : `\`${name.replaceAll("`", "``")}\``;
}

export const reference = (input: string, column: string) =>
  `${quoteName(input)}.${quoteName(column)}`;

export const moved = <T>(items: T[], from: number, to: number) =>
  items.toSpliced(from, 1).toSpliced(to, 0, items[from] as T);

/** A list as a person would write it: one item stands alone, and none is no option. */
export const shortList = (items: string[]) => (items.length > 1 ? items : items[0]);
