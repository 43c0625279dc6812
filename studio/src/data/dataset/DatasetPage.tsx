import { Button, NativeSelect, SegmentedControl, Title, UnstyledButton } from "@mantine/core";
import { IconArrowBackUp, IconDatabase, IconEraser } from "@tabler/icons-react";
import { useState } from "react";
import { api } from "../../api/client";
import type { DatasetLog } from "../../api/types";
import { usePolling } from "../../api/usePolling";
import { useRequest } from "../../api/useRequest";
import { formatTime, plural } from "../../shell/format";
import { RowBrowser } from "../grid/RowBrowser";
import { Placeholder } from "../Placeholder";
import { ProblemNotes } from "../ProblemNote";
import { Comparison } from "./Comparison";
import { ConfirmedAction } from "./ConfirmedAction";
import "./dataset.css";

type Version = DatasetLog["versions"][number];

export function DatasetPage({ name }: { name: string }) {
  return <Dataset key={name} name={name} />;
}

function Dataset({ name }: { name: string }) {
  const { data, problems, reload } = useRequest((signal) => api.dataset(name, signal), [name]);
  usePolling((signal) => api.dataset(name, signal), [name], reload);
  const [chosen, setChosen] = useState<number>();
  const versions = data?.versions ?? [];
  const [latest] = versions;
  const version = versions.find((it) => it.version === chosen) ?? latest;

  function showLatest() {
    setChosen(undefined);
    reload();
  }

  return (
    <div className="dataset-page">
      <div className="dataset-head">
        <IconDatabase size={22} stroke={1.6} aria-hidden />
        <Title order={1} size="h4" className="clipped">
          {name}
        </Title>
        <span className="quiet">
          {latest && `${plural(latest.rows, "row")}, ${plural(versions.length, "version")}`}
        </span>
        {latest && version && (
          <>
            <ConfirmedAction
              label={version === latest ? "Roll back" : `Roll back to version ${version.version}`}
              icon={<IconArrowBackUp size={15} />}
              disabled={version === latest}
              question={`Roll ${name} back to version ${version.version}?`}
              confirm="Roll back"
              act={() => api.rollback({ name, version: version.version }).then(showLatest)}
            >
              Its {plural(version.rows, "row")} become a new version, which is what pipelines then
              read. The versions since are kept.
            </ConfirmedAction>
            <ConfirmedAction
              label="Clear"
              icon={<IconEraser size={15} />}
              disabled={latest.rows === 0}
              question={`Clear ${name}?`}
              confirm="Clear the dataset"
              act={() => api.clear({ name, version: latest.version }).finally(showLatest)}
            >
              This adds a version with no rows, which is what pipelines then read. You can roll back
              to the {plural(latest.rows, "row")} of version {latest.version}.
            </ConfirmedAction>
          </>
        )}
      </div>
      {version ? (
        <div className="dataset-body">
          <Versions versions={versions} chosen={version} onChoose={setChosen} />
          <VersionData name={name} version={version} versions={versions} />
        </div>
      ) : problems ? (
        <Placeholder title="This dataset cannot be shown">
          <ProblemNotes problems={problems} />
          <Button size="compact-xs" variant="default" onClick={reload}>
            Try again
          </Button>
        </Placeholder>
      ) : (
        <Placeholder
          loading={!data}
          title={data ? "This dataset has no versions" : "Reading the versions…"}
        />
      )}
    </div>
  );
}

type VersionsProps = { versions: Version[]; chosen: Version; onChoose: (version: number) => void };

function Versions({ versions, chosen, onChoose }: VersionsProps) {
  return (
    <nav className="dataset-versions" aria-label="Versions">
      {versions.map((it, index) => (
        <UnstyledButton
          key={it.version}
          aria-current={it === chosen}
          onClick={() => onChoose(it.version)}
        >
          <strong>
            Version {it.version} {index === 0 && <span className="dataset-latest">latest</span>}
          </strong>{" "}
          <span>{plural(it.rows, "row")}</span>{" "}
          <span className="quiet clipped" title={it.origin}>
            {it.origin}
          </span>{" "}
          <time className="quiet" dateTime={it.time} title={new Date(it.time).toLocaleString()}>
            {formatTime(it.time)}
          </time>
        </UnstyledButton>
      ))}
    </nav>
  );
}

function VersionData({
  name,
  version,
  versions,
}: {
  name: string;
  version: Version;
  versions: Version[];
}) {
  const [tab, setTab] = useState("rows");
  const [wanted, setWanted] = useState<number>();
  const others = versions.filter((it) => it !== version).map((it) => it.version);
  const other =
    others.find((it) => it === wanted) ??
    others.find((it) => it < version.version) ??
    others.at(-1);
  const comparing = tab === "compare" && other !== undefined;

  return (
    <div className="data-frame">
      <div className="data-bar">
        <strong className="clipped">Version {version.version}</strong>
        <SegmentedControl
          size="xs"
          aria-label="What to show"
          transitionDuration={0}
          data={[
            { value: "rows", label: "Rows" },
            { value: "compare", label: "Compare", disabled: other === undefined },
          ]}
          value={comparing ? tab : "rows"}
          onChange={setTab}
        />
        {comparing && (
          <NativeSelect
            size="xs"
            aria-label="Version to compare with"
            data={others.map((it) => ({ value: `${it}`, label: `with version ${it}` }))}
            value={other}
            onChange={(event) => setWanted(Number(event.currentTarget.value))}
          />
        )}
      </div>
      {comparing ? (
        <Comparison
          name={name}
          from={Math.min(other, version.version)}
          to={Math.max(other, version.version)}
        />
      ) : (
        <RowBrowser
          key={version.version}
          label={`Rows of version ${version.version}`}
          source={{ location: `dataset:${name}@${version.version}` }}
          version={0}
        />
      )}
    </div>
  );
}
