import "./review.css";
import { Button, Modal, NativeSelect, Stack, TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { useState } from "react";
import { api } from "../api/client";
import type { Verdict } from "../api/types";
import { useRequest } from "../api/useRequest";
import { useWholePipeline } from "../pipeline/useOpenPipeline";
import { formatCount, plural } from "../shell/format";
import { notifyFailure } from "../shell/notify";
import { Pending } from "../shell/Pending";

const MOST_SHOWN = 200;

type Props = { file: string; opened: boolean; close: () => void };

export function VerdictsDialog({ file, opened, close }: Props) {
  return (
    <Modal opened={opened} onClose={close} title={`Verdicts in ${file}`} size={1100}>
      <VerdictTable file={file} />
    </Modal>
  );
}

function VerdictTable({ file }: { file: string }) {
  const {
    draft: { path },
    refresh,
  } = useWholePipeline();
  const list = useRequest((signal) => api.verdicts({ path, file }, signal), [path, file]);
  const [search, setSearch] = useState("");
  if (!list.data) return <Pending request={list} what="the verdicts" />;

  const { columns, verdict_column: at, rows } = list.data;
  const others = columns.map((name, index) => ({ name, index })).toSpliced(at, 1);
  const found = rows
    .map((cells, row) => ({ cells, row }))
    .filter(
      ({ cells }) =>
        cells.some(Boolean) && cells.join(" ").toLowerCase().includes(search.toLowerCase()),
    )
    .reverse();

  async function revise(row: number, cells: string[], verdict?: Verdict) {
    await api.reviseVerdict({ path, file, row, cells, verdict }).catch(notifyFailure);
    list.reload();
    refresh();
  }

  return (
    <Stack gap="xs">
      <TextInput
        size="xs"
        aria-label="Search the verdicts"
        placeholder="Search"
        data-autofocus
        leftSection={<IconSearch size={14} />}
        value={search}
        onChange={(event) => setSearch(event.currentTarget.value)}
      />
      <table className="verdict-table">
        <thead>
          <tr>
            <th scope="col">Verdict</th>
            {others.map(({ name, index }) => (
              <th key={index} scope="col">
                {name}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {found.slice(0, MOST_SHOWN).map(({ cells, row }) => (
            <tr key={row}>
              <td>
                <NativeSelect
                  size="xs"
                  aria-label={`Verdict ${row + 1}`}
                  data={[...new Set(["accept", "reject", cells[at] ?? ""])]}
                  value={cells[at] ?? ""}
                  onChange={(event) => revise(row, cells, event.currentTarget.value as Verdict)}
                />
              </td>
              {others.map(({ index }) => (
                <td key={index} dir="auto">
                  {cells[index]}
                </td>
              ))}
              <td>
                <Button
                  size="compact-xs"
                  variant="default"
                  aria-label={`Remove verdict ${row + 1}`}
                  onClick={({ detail: clicks }) => clicks > 1 || revise(row, cells)}
                >
                  Remove
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="quiet" role="status">
        {found.length > MOST_SHOWN && `${formatCount(MOST_SHOWN)} of `}
        {plural(found.length, "verdict")}, newest first. Each change is saved at once.
      </p>
    </Stack>
  );
}
