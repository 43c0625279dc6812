import "@xyflow/react/base.css";
import "./canvas.css";
import { Button, Text } from "@mantine/core";
import { IconAlertCircle, IconFileImport } from "@tabler/icons-react";
import { type DragEvent, useState } from "react";
import { useWholePipeline } from "../pipeline/useOpenPipeline";
import { Notice } from "../shell/Notice";
import { type Place, type SourceTab, useAdding } from "./adding";
import { Graph } from "./Graph";
import { PALETTE_ITEM } from "./Palette";
import { SOURCE_TABS } from "./SourcePicker";

function placeAt(element: EventTarget): Place {
  const target = (element as Element).closest<HTMLElement>("[data-step]");
  const { step, input } = target?.dataset ?? {};
  return step && input ? { within: { step, input } } : { below: step };
}

/** The graph, and all that can be dropped on it. */
export function Canvas({ showYaml }: { showYaml: () => void }) {
  const { steps, source } = useWholePipeline();
  const { add, pick, upload, dropFolders } = useAdding();
  const [dragged, setDragged] = useState<"files" | "step">();

  function dragOver(event: DragEvent) {
    const { types } = event.dataTransfer;
    if (!types.includes("Files") && !types.includes(PALETTE_ITEM)) return;
    event.preventDefault();
    setDragged(types.includes("Files") ? "files" : "step");
  }

  function drop(event: DragEvent) {
    event.preventDefault();
    setDragged(undefined);
    const item = event.dataTransfer.getData(PALETTE_ITEM);
    if (item in SOURCE_TABS) pick(item as SourceTab);
    else if (item) add(item, placeAt(event.target));
    else dropFiles(event.dataTransfer);
  }

  function dropFiles({ items, files }: DataTransfer) {
    const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const folders = entries.filter((entry) => entry.isDirectory);
    upload([...files].filter((file) => !folders.some(({ name }) => name === file.name)));
    if (folders.length > 0) dropFolders(folders);
  }

  if (source.fault) {
    return (
      <Notice
        icon={<IconAlertCircle color="var(--tenon-bad)" />}
        title="The YAML cannot be read"
        actions={
          <Button size="xs" onClick={showYaml}>
            Mend the YAML
          </Button>
        }
      >
        Line {source.text.slice(0, source.fault.offset).split("\n").length}: {source.fault.message}
      </Notice>
    );
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the palette's buttons do all that a drop does
    <div
      className="canvas"
      data-dragged={dragged}
      onDragOver={dragOver}
      onDragLeave={(event) => {
        if (!event.currentTarget.contains(event.relatedTarget as Node)) setDragged(undefined);
      }}
      onDrop={drop}
    >
      {steps.length > 0 ? (
        <Graph />
      ) : (
        <Notice
          icon={<IconFileImport />}
          title="Drop files here to begin"
          actions={
            <Button size="xs" onClick={() => pick("File")}>
              Add a source
            </Button>
          }
        >
          CSV, Excel, JSON or Parquet. Each becomes a step, and you see its rows at once.
        </Notice>
      )}
      {dragged && (
        <Text size="xs" className="drop-hint">
          {dragged === "files"
            ? "Drop to read each file"
            : "Drop on a step to add below it, or on a count to insert"}
        </Text>
      )}
    </div>
  );
}
