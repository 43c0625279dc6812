import { Button, Group, Stack, Text, TextInput } from "@mantine/core";
import { type SubmitEvent, useState } from "react";
import { rewrite } from "../document/edit";
import { checkedName } from "../document/names";
import { entriesOf, mappingOf, type Value, valueAt, withValue } from "../document/value";
import { useWholePipeline } from "../pipeline/useOpenPipeline";

/** The option that an address stands for, if it is clear what it names. */
function optionOf(address: string): [string, string] | undefined {
  if (address.startsWith("jdbc:")) return ["url", address];
  if (/\.(db|db3|sqlite3?)$/i.test(address)) return ["url", `jdbc:sqlite:${address}`];
  const isBroker = (part: string) => /^([\w.-]+|\[[\da-f:]+\]):\d+$/i.test(part.trim());
  return address.split(",").every(isBroker) ? ["kafka", address] : undefined;
}

export function ConnectionForm({ done }: { done: () => void }) {
  const { editable } = useWholePipeline();
  const [unclear, setUnclear] = useState(false);

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const field = (name: string) => String(form.get(name)).trim();
    const address = optionOf(field("address"));
    if (!address) return setUnclear(true);
    const settings: [string, string][] = [
      address,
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
          description="A JDBC address, a SQLite file, or a Kafka broker's host and port"
          error={
            unclear && "Write it like jdbc:postgresql://localhost/crm, crm.db or localhost:9092"
          }
          onChange={() => setUnclear(false)}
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
