export type SortKey = { column: string; descending: boolean };

/** `item desc` is a column of that name only if the table has one. */
export function readSortKey(text: string, columns: string[]): SortKey {
  const [, column, direction] = /^(.*\S)\s+(asc|desc)$/i.exec(text) ?? [];
  if (!column || columns.includes(text)) return { column: text, descending: false };
  return { column, descending: direction?.toLowerCase() === "desc" };
}

export const writeSortKey = ({ column, descending }: SortKey) =>
  descending ? `${column} desc` : column;
