import { Button, Group, Stack, Text, TextInput } from "@mantine/core";
import type { SubmitEvent } from "react";
import { rewrite } from "../document/edit";
import { checkedName } from "../document/names";
import { entriesOf, mappingOf, type Value, valueAt, withValue } from "../document/value";
import { useWholePipeline } from "../pipeline/useOpenPipeline";

export function ConnectionForm({ done }: { done: () => void }) {
  const { editable } = useWholePipeline();

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const field = (name: string) => String(form.get(name)).trim();
    const settings: [string, string][] = [
      [field("address").startsWith("jdbc:") ? "url" : "kafka", field("address")],
      ["user", field("user")],
      ["password", field("variable") && `\${env.${field("variable")}}`],
    ];
    const add = (whole: Value) => {
      const taken = entriesOf(valueAt(whole, ["connections"])).map(([name]) => name);
      const path = ["connections", checkedName(field("name"), taken)];
      return withValue(whole, path, mappingOf(settings.filter(([, value]) => value))) as Value;
    };
    if (editable.change((text) => rewrite(text, add))) done();
  }

  return (
    <form onSubmit={submit}>
      <Stack gap="sm">
        <Text size="sm" c="dimmed">
          A connection is kept in the pipeline's file. Its password is not.
        </Text>
        <TextInput name="name" label="Name" placeholder="crm" required data-autofocus />
        <TextInput
          name="address"
          label="Address"
          description="A JDBC address, or a Kafka broker's host and port"
          placeholder="jdbc:postgresql://localhost/crm"
          required
        />
        <Group grow align="start">
          <TextInput name="user" label="User" />
          <TextInput
            name="variable"
            label="Environment variable with the password"
            placeholder="CRM_PASSWORD"
            pattern="\w+"
          />
        </Group>
        <Group justify="end">
          <Button type="submit">Add the connection</Button>
        </Group>
      </Stack>
    </form>
  );
}
