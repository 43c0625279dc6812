import { Text, TextInput } from "@mantine/core";
import { IconTrash, IconX } from "@tabler/icons-react";
import { useState } from "react";
import { KindIcon, lookOf } from "../canvas/kinds";
import type { Step } from "../document/steps";
import { StepEditor } from "../editors";
import { Boundary } from "../shell/Boundary";
import { IconButton } from "../shell/IconButton";
import { focusSettings } from "./focus";
import { PipelineDetails } from "./PipelineDetails";
import { useWholePipeline } from "./useOpenPipeline";

export function SidePanel({ showYaml }: { showYaml: () => void }) {
  const { selected, draft } = useWholePipeline();
  return (
    <section className="region side-panel" aria-label="Settings" id="settings" tabIndex={-1}>
      {selected ? (
        <>
          <StepHeader step={selected} />
          <div className="side-panel-body" key={selected.name}>
            <Boundary resetOn={draft}>
              <StepEditor step={selected} />
            </Boundary>
          </div>
        </>
      ) : (
        <PipelineDetails showYaml={showYaml} />
      )}
    </section>
  );
}

function StepHeader({ step }: { step: Step }) {
  const { renameStep, removeStep, select } = useWholePipeline();
  const [typed, setTyped] = useState<string>();

  function commit() {
    setTyped(undefined);
    if (typed !== undefined && typed !== step.name) renameStep(step.name, typed);
  }

  const leaving = (action: () => void) => () => {
    focusSettings();
    action();
  };

  return (
    <div className="side-panel-header">
      <KindIcon kind={step.kind} />
      <Text component="h2" size="sm" c="dimmed" fw={500}>
        {lookOf(step.kind).label}
      </Text>
      <TextInput
        id="step-name"
        aria-label="Step name"
        size="xs"
        flex={1}
        spellCheck={false}
        styles={{ input: { fontWeight: 600, fontSize: "var(--mantine-font-size-sm)" } }}
        value={typed ?? step.name}
        onChange={(event) => setTyped(event.currentTarget.value)}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === "Enter") focusSettings();
          if (event.key === "Escape") setTyped(undefined);
        }}
      />
      <IconButton
        label="Delete this step"
        icon={IconTrash}
        onClick={leaving(() => removeStep(step.name))}
      />
      <IconButton label="Close the step" icon={IconX} onClick={leaving(() => select(undefined))} />
    </div>
  );
}
