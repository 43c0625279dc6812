import "./shell.css";
import { useWindowEvent } from "@mantine/hooks";
import { DatasetPage } from "../data";
import { HomePage } from "../home/HomePage";
import { PipelinePage } from "../pipeline/PipelinePage";
import { hasUnsaved } from "../pipeline/unsaved";
import { useRoute } from "./route";
import { TopBar } from "./TopBar";

// A file dropped beside its target would otherwise replace the page.
function ignoreFiles(event: DragEvent) {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
}

export function App() {
  const route = useRoute();
  useWindowEvent("dragover", ignoreFiles);
  useWindowEvent("drop", ignoreFiles);
  useWindowEvent("beforeunload", (event) => {
    if (hasUnsaved()) event.preventDefault();
  });

  if (route.page === "home") return <HomePage />;
  if (route.page === "pipeline") return <PipelinePage key={route.name} path={route.name} />;
  return (
    <>
      <TopBar title={route.name} />
      <main className="page">
        <DatasetPage name={route.name} />
      </main>
    </>
  );
}
