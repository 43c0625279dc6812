import type { Column, Fix } from "../api/types";
import { ProblemNote } from "./ProblemNote";
import { TypeIcon } from "./TypeIcon";

type Props = { table: string; columns: Column[]; onFix: (fix: Fix) => void };

export function ColumnList({ table, columns, onFix }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="column-list" aria-label={`Columns of ${table}`} tabIndex={0}>
      <ol>
        {columns.map((column) => (
          <li key={column.name}>
            <TypeIcon column={column} />
            <span className="clipped" title={column.name}>
              {column.name}
            </span>
            <span className="quiet">{column.type}</span>
          </li>
        ))}
      </ol>
      {columns.map(
        ({ name, doubt }) =>
          doubt && <ProblemNote key={name} problem={doubt} doubt onFix={onFix} />,
      )}
    </section>
  );
}
