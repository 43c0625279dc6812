import { ActionIcon, Button, Menu } from "@mantine/core";
import { IconArrowMergeAltLeft } from "@tabler/icons-react";
import { type Dragged, useDropTarget } from "../fields/drag";
import { ColumnAdder, ExpressionRows } from "../fields/Expressions";
import { Field } from "../fields/Field";
import {
  including,
  keyOutputs,
  type MergeSource,
  type Output,
  termOf,
  withFallback,
} from "../model/mergeOutput";
import { useMerge } from "./useMerge";

const PATH = ["columns"];

export function MergeOutput() {
  const { sources, chosen, outputs, setOutputs } = useMerge();
  const sourceOf = (item: Dragged) =>
    sources.find(({ name }) => item.kind === "column" && name === item.input);

  const target = useDropTarget((item) => {
    const source = sourceOf(item);
    if (!source || item.kind !== "column") return undefined;
    return () =>
      setOutputs(including(chosen ? outputs : keyOutputs(sources), sources, source, item.column));
  });

  function fallBack(index: number, term: string) {
    const [name, expression] = outputs[index] as Output;
    setOutputs(outputs.with(index, [name, withFallback(expression, term)]));
  }

  function dropOn(index: number, item: Dragged) {
    const source = sourceOf(item);
    if (!source || item.kind !== "column") return undefined;
    return () => fallBack(index, termOf(source, item.column));
  }

  const fallbackMenu = (index: number) => (
    <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <ActionIcon
          className="row-button"
          variant="subtle"
          color="gray"
          title="Fill its blanks from another column"
          aria-label={`Fill blanks of ${outputs[index]?.[0]}`}
        >
          <IconArrowMergeAltLeft size={15} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown mah={280} style={{ overflowY: "auto" }}>
        <ColumnItems sources={sources} onPick={(term) => fallBack(index, term)} />
      </Menu.Dropdown>
    </Menu>
  );

  const reset = (
    <Button
      className="more-options"
      variant="transparent"
      size="compact-xs"
      onClick={() => setOutputs([])}
    >
      Take every column
    </Button>
  );
  const hasKeys = keyOutputs(sources).length > 0;
  return (
    <fieldset className="merge-output" aria-label="Output columns" {...target}>
      <Field
        label="Output"
        path={PATH}
        action={chosen && reset}
        help={
          chosen
            ? "Drop a column on another to fill its blanks, or below them to add it."
            : "The keys, then every column by name, from the first input that has a value."
        }
      >
        {chosen ? (
          <>
            <ExpressionRows path={PATH} dropOn={dropOn} action={fallbackMenu} />
            <ColumnAdder path={PATH} columns={[]} />
          </>
        ) : (
          <div className="row-line">
            <Button
              size="xs"
              variant="default"
              disabled={!hasKeys}
              onClick={() => setOutputs(outputs)}
            >
              Edit these columns
            </Button>
            <Button
              size="xs"
              variant="default"
              disabled={!hasKeys}
              onClick={() => setOutputs(keyOutputs(sources))}
            >
              Start from the keys
            </Button>
          </div>
        )}
      </Field>
    </fieldset>
  );
}

// A component, so that a wide table's items are made only for the menu that is open.
function ColumnItems({
  sources,
  onPick,
}: {
  sources: MergeSource[];
  onPick: (term: string) => void;
}) {
  return sources.flatMap((source) =>
    source.columns.map((column) => (
      <Menu.Item
        key={`${source.name}.${column}`}
        fz="xs"
        onClick={() => onPick(termOf(source, column))}
      >
        {source.name}.{column}
      </Menu.Item>
    )),
  );
}
