import { useEffect } from "react";
import { api } from "../api/client";
import type { Catalog, PipelineText, Unsaved } from "../api/types";
import { useRequest } from "../api/useRequest";
import { notify } from "../shell/notify";
import { Pending } from "../shell/Pending";
import { TopBar } from "../shell/TopBar";
import { PipelineContext } from "./context";
import { findUnsaved } from "./unsaved";
import { useFile } from "./useFile";
import { useOpenPipeline, WholePipelineContext } from "./useOpenPipeline";
import { useText } from "./useText";
import { Workspace } from "./Workspace";

type Opened = { folder: string; catalog: Catalog; file: PipelineText; unsaved?: Unsaved };

export function PipelinePage({ path }: { path: string }) {
  const opened = useRequest<Opened>(
    async (signal) => {
      const [{ folder }, catalog, file] = await Promise.all([
        api.home(signal),
        api.catalog(signal),
        api.pipeline(path, signal),
      ]);
      return { folder, catalog, file, unsaved: await findUnsaved(folder, path, signal) };
    },
    [path],
  );
  if (opened.data) return <OpenedPipeline {...opened.data} />;
  return (
    <>
      <TopBar title={path} />
      <main className="page">
        <Pending request={opened} what={path} />
      </main>
    </>
  );
}

function OpenedPipeline({ folder, catalog, file, unsaved }: Opened) {
  const editable = useText(file.text, unsaved?.text);
  const onDisk = useFile(folder, file, editable, unsaved);
  const pipeline = useOpenPipeline(file.path, editable, catalog);

  useEffect(() => {
    if (unsaved && unsaved.text !== file.text)
      notify("Your unsaved changes are back. Undo gives the saved file.");
  }, [unsaved, file]);

  return (
    <WholePipelineContext value={pipeline}>
      <PipelineContext value={pipeline}>
        <Workspace file={onDisk} />
      </PipelineContext>
    </WholePipelineContext>
  );
}
