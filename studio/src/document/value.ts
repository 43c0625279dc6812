/** What a pipeline holds. Every scalar is text, as it is to Tenon. */
export type Value = string | Value[] | Mapping;
export type Mapping = { [key: string]: Value };
export type Path = (string | number)[];

// An object puts keys such as 2024 first, but the order of columns matters.
const keyOrder = new WeakMap<Mapping, string[]>();

/** A mapping that remembers its order, for `entriesOf` and for edits. */
export function mappingOf(entries: [string, Value][]): Mapping {
  const mapping = Object.fromEntries(entries);
  keyOrder.set(mapping, [...new Set(entries.map(([key]) => key))]);
  return mapping;
}

/** JSON as a pipeline holds it, where numbers too are text. */
export function fromJson(json: unknown): Value {
  if (Array.isArray(json)) return json.map(fromJson);
  if (typeof json !== "object" || json === null) return String(json);
  return mappingOf(Object.entries(json).map(([key, inner]) => [key, fromJson(inner)]));
}

export function isMapping(value: Value | undefined): value is Mapping {
  return typeof value === "object" && !Array.isArray(value);
}

export function entriesOf(value: Value | undefined): [string, Value][] {
  if (!isMapping(value)) return [];
  return (keyOrder.get(value) ?? Object.keys(value)).map((key) => [key, value[key] as Value]);
}

export function textOf(value: Value | undefined): string {
  return typeof value === "string" ? value : "";
}

/** Where a list is taken, one item may stand alone. */
export function listOf(value: Value | undefined): string[] {
  return (Array.isArray(value) ? value : [value]).map(textOf).filter((item) => item !== "");
}

export function valueAt(value: Value | undefined, path: Path): Value | undefined {
  return path.reduce<Value | undefined>(
    (inner, key) =>
      typeof inner === "object" && Object.hasOwn(inner, key) ? (inner as Mapping)[key] : undefined,
    value,
  );
}

/** Equal, and in the same order. */
export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (isMapping(a) && isMapping(b)) return sameValue(entriesOf(a), entriesOf(b));
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((item, index) => sameValue(item, b[index]));
}

/** A copy with the value at the path set or, if undefined, removed. */
export function withValue(
  whole: Value | undefined,
  [key, ...rest]: Path,
  value: Value | undefined,
): Value | undefined {
  if (key === undefined) return value;
  const old = valueAt(whole, [key]);
  if (old === undefined && value === undefined) return whole;
  const inner = withValue(old, rest, value);
  const kept = inner === undefined ? [] : [inner];
  if (typeof key === "number" && !isMapping(whole)) {
    return (Array.isArray(whole) ? whole : listOf(whole)).toSpliced(key, 1, ...kept);
  }
  const entries = entriesOf(whole);
  const index = old === undefined ? entries.length : entries.findIndex(([k]) => k === `${key}`);
  return mappingOf(entries.toSpliced(index, 1, ...kept.map((v): [string, Value] => [`${key}`, v])));
}
