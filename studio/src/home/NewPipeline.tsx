import { Autocomplete, Button, Group, Modal, Stack, Textarea, TextInput } from "@mantine/core";
import { type SubmitEvent, useState } from "react";
import { ApiError, api, problemsOf } from "../api/client";
import type { PipelineEntry } from "../api/types";
import { setValue } from "../document/edit";
import { mappingOf } from "../document/value";
import { addresses } from "../shell/route";

type Props = { opened: boolean; close: () => void; pipelines: PipelineEntry[] };

function pathOf(name: string): string {
  const stem = name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_]+/gu, "-")
    .replace(/^-|-$/g, "");
  return `${stem || "pipeline"}.yaml`;
}

export function NewPipeline({ opened, close, pipelines }: Props) {
  const [name, setName] = useState("");
  const [error, setError] = useState<string>();
  const path = pathOf(name);
  const stages = [...new Set(pipelines.flatMap(({ stage }) => stage ?? []))];

  async function create(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const details = [...new FormData(event.currentTarget)]
      .map(([key, value]): [string, string] => [key, String(value).trim()])
      .filter(([, value]) => value);
    if (!name.trim()) return setError("Give it a name");
    try {
      await api.save({ path, text: `${setValue("", [], mappingOf(details))}\nsteps: {}\n` });
      location.assign(addresses.pipeline(path));
    } catch (failure) {
      const exists = failure instanceof ApiError && failure.status === 409;
      setError(exists ? `There is already a file ${path}` : problemsOf(failure)[0]?.message);
    }
  }

  return (
    <Modal opened={opened} onClose={close} title="New pipeline">
      <form onSubmit={create}>
        <Stack gap="sm">
          <TextInput
            name="name"
            label="Name"
            description={name.trim() ? `Kept in ${path}` : "It names the file too"}
            data-autofocus
            autoComplete="off"
            value={name}
            error={error}
            onChange={(event) => {
              setName(event.currentTarget.value);
              setError(undefined);
            }}
          />
          <Autocomplete
            name="stage"
            label="Stage"
            placeholder="A label, such as load or publish"
            data={stages}
          />
          <Textarea
            name="description"
            label="Description"
            placeholder="What it is for"
            autosize
            minRows={2}
          />
          <Group justify="end" gap="xs" mt="xs">
            <Button variant="default" onClick={close}>
              Cancel
            </Button>
            <Button type="submit">Create</Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
