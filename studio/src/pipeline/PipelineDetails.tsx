import { Kbd, Stack, Text, Textarea, TextInput } from "@mantine/core";
import type { ChangeEvent } from "react";
import { rewrite } from "../document/edit";
import { entriesOf, mappingOf, textOf, type Value, valueAt, withValue } from "../document/value";
import { plural } from "../shell/format";
import { ProblemLinks } from "./ProblemLinks";
import { useWholePipeline } from "./useOpenPipeline";

const KEYS = [
  ["F6", "Go to the next panel"],
  ["Arrows", "Go from step to step"],
  ["Enter", "Open a step, and then its settings"],
  ["F2", "Rename a step"],
  ["Delete", "Delete a step"],
  ["Ctrl+S", "Save"],
  ["Ctrl+Enter", "Run"],
];

/** A new detail goes above the steps, where a reader looks for it. */
function withDetail(whole: Value, key: string, text: string): Value {
  if (!text || valueAt(whole, [key]) !== undefined) {
    return withValue(whole, [key], text || undefined) as Value;
  }
  const entries = entriesOf(whole);
  const steps = entries.findIndex(([name]) => name === "steps");
  return mappingOf(entries.toSpliced(Math.max(steps, 0), 0, [key, text]));
}

/** What the side panel holds while no step is selected. */
export function PipelineDetails({ showYaml }: { showYaml: () => void }) {
  const { draft, source, editable, problems } = useWholePipeline();
  const field = (key: string) => ({
    value: textOf(valueAt(source.value, [key])),
    disabled: source.fault !== undefined,
    onChange({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) {
      editable.change(
        (text) => rewrite(text, (whole) => withDetail(whole, key, target.value)),
        key,
      );
    },
  });

  return (
    <>
      <div className="side-panel-header">
        <Text component="h2" size="sm" fw={600}>
          Pipeline
        </Text>
        <Text size="xs" c="dimmed" truncate>
          {draft.path}
        </Text>
      </div>
      <Stack className="side-panel-body" p="md" gap="sm">
        <TextInput label="Name" {...field("name")} />
        <TextInput
          label="Stage"
          placeholder="A label, such as load or publish"
          {...field("stage")}
        />
        <Textarea label="Description" autosize minRows={2} {...field("description")} />
        {problems.length > 0 && (
          <div>
            <h3 className="eyebrow">{plural(problems.length, "problem")}</h3>
            <ProblemLinks problems={problems} showYaml={showYaml} />
          </div>
        )}
        <div>
          <h3 className="eyebrow">Keys</h3>
          <dl className="key-list">
            {KEYS.map(([keys, action]) => (
              <div key={keys}>
                <dt>{action}</dt>
                <dd>
                  <Kbd size="xs">{keys}</Kbd>
                </dd>
              </div>
            ))}
          </dl>
        </div>
      </Stack>
    </>
  );
}
