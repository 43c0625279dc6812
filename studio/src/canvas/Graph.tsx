import { Button, Loader } from "@mantine/core";
import { IconFocusCentered, IconMinus, IconPlus } from "@tabler/icons-react";
import {
  Background,
  type OnConnectEnd,
  Panel,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
} from "@xyflow/react";
import { useDeferredValue, useMemo } from "react";
import { connect } from "../document/structure";
import { PipelineContext, usePipeline } from "../pipeline/context";
import { useWholePipeline, WholePipelineContext } from "../pipeline/useOpenPipeline";
import { formatCount } from "../shell/format";
import { IconButton } from "../shell/IconButton";
import { ConnectorEdge, type ConnectorEdgeType } from "./ConnectorEdge";
import { layOut, STEP } from "./layout";
import { StepNode, type StepNodeType } from "./StepNode";
import { useFraming } from "./useFraming";

const nodeTypes = { step: StepNode };
const edgeTypes = { connector: ConnectorEdge };

/** The graph may lag behind the text, so that typing stays quick beside a large one. */
export function Graph() {
  const pipeline = useDeferredValue(useWholePipeline());
  return (
    <WholePipelineContext value={pipeline}>
      <PipelineContext value={pipeline}>{flow}</PipelineContext>
    </WholePipelineContext>
  );
}

// Made once, so that only a new context draws it again.
const flow = (
  <ReactFlowProvider>
    <Flow />
  </ReactFlowProvider>
);

function Flow() {
  const { steps, selected, select, restructure } = useWholePipeline();
  const { zoomIn, zoomOut } = useReactFlow();
  const names = steps.map((step) => step.name);
  // As text, so that the layout is redone only when the shape of the graph changes.
  const wiring = JSON.stringify(
    steps.map((step) => step.inputs.map((input) => names.indexOf(input.step ?? ""))),
  );
  const layout = useMemo(() => layOut(JSON.parse(wiring)), [wiring]);
  const { frame, fit, reveal } = useFraming(layout, names.indexOf(selected?.name ?? ""));

  const nodes = useMemo(
    () =>
      layout.corners.map(
        (position, index): StepNodeType => ({
          id: `${index}`,
          type: "step",
          position,
          ...STEP,
          measured: STEP,
          data: { index, layout, reveal },
        }),
      ),
    [layout, reveal],
  );
  const edges = useMemo(
    () =>
      layout.routes.map(
        (route): ConnectorEdgeType => ({
          id: `${route.target}/${route.input}`,
          type: "connector",
          source: `${route.source}`,
          target: `${route.target}`,
          domAttributes: { "aria-hidden": true },
          data: route,
        }),
      ),
    [layout],
  );

  // The whole of a step takes a connector, not only its handle.
  const connectEnd: OnConnectEnd = (event, { fromNode }) => {
    const { clientX, clientY } =
      "changedTouches" in event ? (event.changedTouches[0] as Touch) : event;
    const under = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".step");
    const [from, to] = [names[Number(fromNode?.id)], under?.dataset.step];
    if (from && to && from !== to && restructure(connect(from, to))) select(to);
  };

  return (
    <ReactFlow
      ref={frame}
      nodes={nodes}
      edges={edges}
      nodeTypes={nodeTypes}
      edgeTypes={edgeTypes}
      onConnectEnd={connectEnd}
      onPaneClick={() => select(undefined)}
      nodesDraggable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      connectOnClick={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      panActivationKeyCode={null}
      zoomOnDoubleClick={false}
      minZoom={0.1}
      maxZoom={1.6}
    >
      <Background gap={20} />
      <Panel position="bottom-left" className="canvas-corner">
        <div className="floating">
          <IconButton label="Zoom in" icon={IconPlus} onClick={() => zoomIn()} />
          <IconButton label="Zoom out" icon={IconMinus} onClick={() => zoomOut()} />
          <IconButton label="Show every step" icon={IconFocusCentered} onClick={fit} />
        </div>
        <CountStatus />
      </Panel>
    </ReactFlow>
  );
}

function CountStatus() {
  const { counts, counting, countWhole } = usePipeline();
  if (counting) {
    return (
      <div className="floating count-status delayed">
        <Loader size={12} /> Counting rows…
      </div>
    );
  }
  if (!counts?.sample_rows) return null;
  return (
    <div className="floating count-status">
      Counts are from a sample: a large input’s first {formatCount(counts.sample_rows)} rows.
      <Button size="compact-xs" variant="default" onClick={countWhole}>
        Count all
      </Button>
    </div>
  );
}
