import { api } from "../api/client";
import type { Draft, Explanation, WhyCell } from "../api/types";
import { useRequest } from "../api/useRequest";
import { Aside } from "./Aside";
import type { OpenedCell } from "./grid/RowBrowser";
import { Placeholder } from "./Placeholder";
import { ProblemNotes } from "./ProblemNote";
import "./why.css";

type Props = { source: Draft & { step: string }; cell: OpenedCell; onClose: () => void };

/** Why a cell has its value: the cells that it was made from, back to their files. */
export function WhyPane({ source, cell, onClose }: Props) {
  const { data, problems, loading } = useRequest(
    (signal) => api.why({ ...source, where: cell.row, columns: [cell.column] }, signal),
    [cell],
    80,
  );
  return (
    <Aside title="Why this value" onClose={onClose}>
      <div aria-live="polite">
        {loading ? (
          <Placeholder title="Tracing the value…" loading />
        ) : (
          data && <Story why={data} />
        )}
        <ProblemNotes problems={problems} />
      </div>
    </Aside>
  );
}

function Story({ why }: { why: Explanation }) {
  const [row] = why.rows;
  return (
    <>
      {why.found && row ? (
        <Cells cells={row} />
      ) : (
        <p className="quiet">This row could not be traced.</p>
      )}
      {why.found && (why.more || why.rows.length > 1) && (
        <p className="quiet">Several rows hold just these values. This is the first of them.</p>
      )}
      {why.opaque.length > 0 && (
        <p className="quiet">
          Rows cannot be followed through a SQL step: {why.opaque.join(", ")}.
        </p>
      )}
    </>
  );
}

function Cells({ cells }: { cells: WhyCell[] }) {
  return (
    <ul className="why-cells">
      {cells.map((cell, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: cells can be alike, and never move
        <li key={index} data-part={cell.part}>
          <div className="why-line">
            {cell.part !== "result" && <span className="why-part">{cell.part}</span>}
            <span>{cell.part === "result" ? cell.column : `${cell.input}.${cell.column}`}</span>
            {cell.value === "" ? (
              cell.part !== "blank" && <em className="quiet">is blank</em>
            ) : (
              <span className="why-value">{cell.value}</span>
            )}
          </div>
          {(cell.place || cell.note) && (
            <p className="quiet">
              {[cell.place && `from ${cell.place}`, cell.note].filter(Boolean).join("; ")}
            </p>
          )}
          {cell.making && (
            <details open>
              <summary>
                <strong>{cell.making.step}</strong>: {cell.making.rule}
              </summary>
              <Cells cells={cell.making.from} />
              {cell.making.more && <p className="quiet">and more</p>}
            </details>
          )}
        </li>
      ))}
    </ul>
  );
}
