import { Menu } from "@mantine/core";
import {
  IconColumns3,
  IconPin,
  IconPinFilled,
  IconPlayerPlay,
  IconPlus,
  IconTable,
  IconTrash,
} from "@tabler/icons-react";
import type { Step } from "../document/steps";
import { connect, whyNotConnect } from "../document/structure";
import { focusSettings, focusView } from "../pipeline/focus";
import { useWholePipeline } from "../pipeline/useOpenPipeline";
import { IconButton } from "../shell/IconButton";
import { KindIcon } from "./kinds";
import { KindItems, StepMenu } from "./StepMenu";

type Props = { step: Step; tabIndex: number };

/** What hovering over a step offers. By keyboard, it follows the selected step. */
export function StepActions({ step, tabIndex }: Props) {
  const { catalog, select, showRows, showColumns, edit, removeStep, countWhole, refresh } =
    useWholePipeline();
  const { name } = step;
  const help = catalog.steps.find(({ kind }) => kind === step.kind);
  const isStatic = step.options.static === "true";
  const shared = { size: 26, tabIndex };

  function run() {
    select(name);
    refresh();
    countWhole();
  }

  return (
    <div className="step-actions floating">
      <IconButton
        {...shared}
        label={`Run ${name}`}
        tip="Run on every row, writing nothing"
        icon={IconPlayerPlay}
        onClick={run}
      />
      <IconButton
        {...shared}
        label={`View the data of ${name}`}
        tip="View data"
        icon={IconTable}
        onClick={() => showRows(name)}
      />
      <IconButton
        {...shared}
        label={`Columns of ${name}`}
        tip="Columns"
        icon={IconColumns3}
        onClick={() => showColumns(name)}
      />
      {help?.options.some(({ key }) => key === "static") && (
        <IconButton
          {...shared}
          label={`Keep ${name} static`}
          tip="Static: read once, and keep that copy"
          aria-pressed={isStatic}
          icon={isStatic ? IconPinFilled : IconPin}
          onClick={() => edit(name, ["static"], isStatic ? undefined : "true")}
        />
      )}
      <IconButton
        {...shared}
        label={`Delete ${name}`}
        tip="Delete"
        icon={IconTrash}
        onClick={() => {
          focusView();
          removeStep(name);
        }}
      />
    </div>
  );
}

export function AddBelow({ step, tabIndex }: Props) {
  const button = {
    className: "add-below",
    tabIndex,
    "aria-label": `Add or connect a step below ${step.name}`,
    children: <IconPlus size={14} stroke={2.5} />,
  };
  return (
    <StepMenu button={button}>
      <Menu.Label>Add below {step.name}</Menu.Label>
      <KindItems place={{ below: step.name }} />
      <ConnectItems from={step.name} />
    </StepMenu>
  );
}

function ConnectItems({ from }: { from: string }) {
  const { steps, restructure, select } = useWholePipeline();
  const targets = steps.filter(
    (step) => !whyNotConnect(from, step, steps) && !step.inputs.some(({ table }) => table === from),
  );
  if (targets.length === 0) return null;
  return (
    <>
      <Menu.Label>Connect to</Menu.Label>
      {targets.map(({ name, kind }) => (
        <Menu.Item
          key={name}
          aria-label={`Connect to ${name}`}
          leftSection={<KindIcon kind={kind} size={20} />}
          onClick={() => {
            if (!restructure(connect(from, name))) return;
            select(name);
            focusSettings();
          }}
        >
          {name}
        </Menu.Item>
      ))}
    </>
  );
}
