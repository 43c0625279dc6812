import { Group, Text, TextInput, UnstyledButton } from "@mantine/core";
import { type Icon, IconFiles, IconSearch } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import type { Requested } from "../api/useRequest";
import { plural } from "../shell/format";
import { Notice } from "../shell/Notice";
import { Pending } from "../shell/Pending";
import { useAdding } from "./adding";
import type { Choice } from "./sources";

type Props = {
  close: () => void;
  request: Requested<Choice[]>;
  what: string;
  icon: Icon;
  empty: string;
  children?: ReactNode;
};

const MOST_SHOWN = 200;

/** A list of sources to search. Choosing one adds the step that reads it. */
export function Choices({ request, what, icon: Glyph, empty, close, children }: Props) {
  const { read } = useAdding();
  const [search, setSearch] = useState("");
  const found = request.data?.filter((it) => it.label.toLowerCase().includes(search.toLowerCase()));

  function choose({ location }: Choice) {
    close();
    read(location);
  }

  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <TextInput
          flex={1}
          data-autofocus
          aria-label={`Search ${what}`}
          placeholder={`Search ${what}`}
          leftSection={<IconSearch size={16} />}
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || !found?.[0]) return;
            event.preventDefault();
            choose(found[0]);
          }}
        />
        {children}
      </Group>
      <div className="choices">
        {!found && <Pending request={request} what={`the ${what}`} />}
        {found?.length === 0 && (
          <Notice icon={<Glyph />} title={search ? `No ${what} match` : `No ${what} yet`}>
            {!search && empty}
          </Notice>
        )}
        {found?.slice(0, MOST_SHOWN).map((choice) => (
          <UnstyledButton key={choice.location} className="choice" onClick={() => choose(choice)}>
            {choice.isPattern ? <IconFiles size={17} /> : <Glyph size={17} />}
            <Text span size="sm" flex={1} truncate fw={choice.isPattern ? 600 : undefined}>
              {choice.label}
            </Text>
            <Text span size="xs" c="dimmed">
              {choice.detail}
            </Text>
          </UnstyledButton>
        ))}
        {found && found.length > MOST_SHOWN && (
          <Text size="xs" c="dimmed" p="xs">
            Search to see the other {plural(found.length - MOST_SHOWN, "choice")}.
          </Text>
        )}
      </div>
    </>
  );
}
