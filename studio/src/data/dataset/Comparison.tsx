import { CloseButton, Loader, NativeSelect } from "@mantine/core";
import { useState } from "react";
import { api } from "../../api/client";
import type { Column, Diff } from "../../api/types";
import { useRequest } from "../../api/useRequest";
import { formatCount, plural } from "../../shell/format";
import { Grid } from "../grid/Grid";
import { Placeholder } from "../Placeholder";
import { ProblemNotes } from "../ProblemNote";

const MOST_CHANGES = 1000;

type Props = { name: string; from: number; to: number };

/** The cells that changed between two versions. With keys, a row can be changed as well as added or removed. */
export function Comparison({ name, from, to }: Props) {
  const [keys, setKeys] = useState<string[]>([]);
  const { data, problems, loading } = useRequest(
    (signal) => api.diff({ name, from, to, keys }, signal),
    [name, from, to, keys],
  );
  const newer = useRequest(
    (signal) => api.rows({ location: `dataset:${name}@${to}`, offset: 0, limit: 1 }, signal),
    [name, to],
  );
  const columns = newer.data?.columns ?? [];
  const unused = columns.map((column) => column.name).filter((column) => !keys.includes(column));

  return (
    <>
      <div className="data-tools">
        <span className="data-count quiet" role="status">
          {data && summaryOf(data)}
        </span>
        {loading && data && <Loader size={14} role="img" aria-label="Updating" />}
        <div className="view-pills">
          {keys.map((key) => (
            <span key={key} className="view-pill">
              <span className="clipped">{key}</span>
              <CloseButton
                size="xs"
                aria-label={`Remove the key ${key}`}
                onClick={() => setKeys(keys.filter((other) => other !== key))}
              />
            </span>
          ))}
        </div>
        <NativeSelect
          size="xs"
          flex="none"
          aria-label="Pair rows by a key"
          data={[{ value: "", label: "Pair by key…" }, ...unused]}
          value=""
          onChange={(event) => setKeys([...keys, event.currentTarget.value])}
        />
      </div>
      <div className="data-body">
        <div className="data-main">
          {problems ? (
            <Placeholder title="These versions cannot be compared so">
              <ProblemNotes problems={problems} />
            </Placeholder>
          ) : !data ? (
            <Placeholder title="Comparing…" loading />
          ) : data.rows.length === 0 ? (
            <Placeholder title={`Versions ${from} and ${to} hold the same rows`} />
          ) : (
            <Grid
              label={`Changes from version ${from} to ${to}`}
              columns={data.columns.map(
                (it): Column =>
                  columns.find((column) => column.name === it) ?? { name: it, type: "text" },
              )}
              total={data.rows.length}
              rowAt={(row) => data.rows[row]}
              toneOf={([change = ""]) => change}
              busy={loading}
            />
          )}
        </div>
      </div>
    </>
  );
}

function summaryOf({ added, removed, changed, rows }: Diff): string {
  const counts = `${plural(added, "row")} added, ${formatCount(removed)} removed, ${formatCount(changed)} changed`;
  return rows.length < MOST_CHANGES
    ? counts
    : `${counts}; first ${formatCount(rows.length)} cells shown`;
}
