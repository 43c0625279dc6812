// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot hold only the cells in view
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active cell
import type { CSSProperties } from "react";
import { formatCount } from "../../shell/format";
import { MOST_LETTERS, ROW_HEIGHT, USUAL_LETTERS } from "./geometry";

type Props = {
  row: number;
  cells?: string[];
  tone?: string;
  top: number;
  gutter: number;
  /** Those in view. */
  columns: { index: number; id: string; type?: string; place: CSSProperties; active: boolean }[];
};

export function GridRow({ row, cells, tone, top, gutter, columns }: Props) {
  return (
    <div
      role="row"
      aria-rowindex={row + 2}
      className="grid-row"
      style={{ top, height: ROW_HEIGHT }}
      data-tone={tone}
    >
      <div role="rowheader" aria-colindex={1} className="grid-number" style={{ width: gutter }}>
        {formatCount(row + 1)}
      </div>
      {columns.map(({ index, id, type, place, active }) => {
        const value = cells?.[index]?.slice(0, MOST_LETTERS);
        return (
          <div
            key={index}
            role="gridcell"
            id={id}
            aria-colindex={index + 2}
            className="grid-cell"
            style={place}
            title={value && value.length > USUAL_LETTERS ? value : undefined}
            data-type={type}
            data-state={value === undefined ? "loading" : value === "" ? "blank" : undefined}
            data-active={active || undefined}
          >
            {value?.replace(/\r?\n/g, " ↵ ")}
          </div>
        );
      })}
    </div>
  );
}
