import { Button, FileButton, Modal, Tabs } from "@mantine/core";
import {
  IconDatabase,
  IconFile,
  IconFolderUp,
  IconPlugConnected,
  IconUpload,
} from "@tabler/icons-react";
import { useState } from "react";
import { api } from "../api/client";
import { useRequest } from "../api/useRequest";
import { setValue } from "../document/edit";
import { entriesOf, valueAt } from "../document/value";
import { useWholePipeline } from "../pipeline/useOpenPipeline";
import { plural } from "../shell/format";
import { type SourceTab, useAdding } from "./adding";
import { Choices } from "./Choices";
import { ConnectionForm } from "./ConnectionForm";
import { fileChoices } from "./sources";

export const SOURCE_TABS = {
  File: { icon: IconFile, about: "A CSV, Excel, JSON or Parquet file, or many as one table." },
  Dataset: { icon: IconDatabase, about: "A versioned table that a pipeline has written." },
  Table: {
    icon: IconPlugConnected,
    about: "A table or topic of one of the pipeline's connections.",
  },
} satisfies Record<SourceTab, unknown>;

type Props = { tab?: SourceTab; setTab: (tab: SourceTab | undefined) => void };
type Closing = { close: () => void };

export function SourcePicker({ tab, setTab }: Props) {
  const close = () => setTab(undefined);
  return (
    <Modal
      opened={tab !== undefined}
      onClose={close}
      title="Add a source"
      size="40rem"
      transitionProps={{ exitDuration: 0 }}
    >
      <Tabs value={tab} onChange={(chosen) => setTab(chosen as SourceTab)} keepMounted={false}>
        <Tabs.List mb="sm">
          {Object.entries(SOURCE_TABS).map(([name, { icon: Glyph }]) => (
            <Tabs.Tab key={name} value={name} leftSection={<Glyph size={16} />}>
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value="File">
          <FileTab close={close} />
        </Tabs.Panel>
        <Tabs.Panel value="Dataset">
          <DatasetTab close={close} />
        </Tabs.Panel>
        <Tabs.Panel value="Table">
          <TableTab close={close} />
        </Tabs.Panel>
      </Tabs>
    </Modal>
  );
}

function FileTab({ close }: Closing) {
  const { draft } = useWholePipeline();
  const { upload, uploadFolder } = useAdding();
  const [copying, setCopying] = useState(false);
  const files = useRequest(
    async (signal) => fileChoices(draft.path, (await api.files(signal)).files),
    [],
  );

  async function copyFolder(chosen: File[]) {
    setCopying(true);
    const isCorrection = await uploadFolder(chosen.map((file) => [file.webkitRelativePath, file]));
    setCopying(false);
    if (isCorrection) close();
    else files.reload();
  }

  return (
    <Choices
      request={files}
      what="files"
      icon={IconFile}
      close={close}
      empty="Upload a file or a folder. It is copied beside the pipeline."
    >
      <FileButton
        multiple
        onChange={(chosen) => {
          close();
          upload(chosen);
        }}
      >
        {(props) => (
          <Button {...props} leftSection={<IconUpload size={16} />}>
            Upload files
          </Button>
        )}
      </FileButton>
      <FileButton multiple onChange={copyFolder} inputProps={{ webkitdirectory: "" } as object}>
        {(props) => (
          <Button {...props} variant="default" leftSection={<IconFolderUp size={16} />}>
            {copying ? "Copying…" : "Upload a folder"}
          </Button>
        )}
      </FileButton>
    </Choices>
  );
}

function DatasetTab({ close }: Closing) {
  const datasets = useRequest(
    async (signal) =>
      (await api.home(signal)).datasets.map(({ name, rows, version }) => ({
        location: `dataset:${name}`,
        label: name,
        detail: `${plural(rows, "row")} · version ${version}`,
      })),
    [],
  );
  const empty = "A Write step makes one when its location is dataset:repository/name.";
  return (
    <Choices request={datasets} what="datasets" icon={IconDatabase} close={close} empty={empty} />
  );
}

function TableTab({ close }: Closing) {
  const { draft, source } = useWholePipeline();
  const connections = entriesOf(valueAt(source.value, ["connections"])).map(([name]) => name);
  const [connecting, setConnecting] = useState(false);
  const tables = useRequest(
    async (signal) => {
      // Only a pipeline with a step can be loaded, and this one may have none yet.
      const text = setValue(draft.text, ["steps"], { any: { sql: "SELECT 1" } });
      const lists = connections.map(async (connection) => {
        const { locations } = await api.tables({ ...draft, text, connection }, signal);
        return locations.map((location) => ({
          location,
          label: location.slice(location.indexOf("/") + 1),
          detail: connection,
        }));
      });
      const settled = await Promise.allSettled(lists);
      const found = settled.flatMap((it) => (it.status === "fulfilled" ? it.value : []));
      // One connection that is down hides no other's tables; with none to show, say why.
      return found.length > 0 ? found : (await Promise.all(lists)).flat();
    },
    [draft],
  );
  if (connecting || connections.length === 0)
    return <ConnectionForm done={() => setConnecting(false)} />;
  return (
    <Choices
      request={tables}
      what="tables"
      icon={IconPlugConnected}
      close={close}
      empty="The connections hold no table or topic."
    >
      <Button variant="default" onClick={() => setConnecting(true)}>
        New connection
      </Button>
    </Choices>
  );
}
