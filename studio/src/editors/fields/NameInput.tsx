import { TextInput } from "@mantine/core";
import { useState } from "react";

type Props = { label: string; name: string; taken: string[]; onRename: (name: string) => void };

/** Renames on Enter or on leaving, since the names typed on the way may be taken. */
export function NameInput({ label, name, taken, onRename }: Props) {
  const [typed, setTyped] = useState<string>();
  const wanted = typed?.trim() ?? name;
  const isTaken = wanted !== name && taken.includes(wanted);

  function finish() {
    setTyped(undefined);
    if (wanted && wanted !== name && !isTaken) onRename(wanted);
  }

  return (
    <TextInput
      size="xs"
      className="name-input"
      aria-label={label}
      value={typed ?? name}
      spellCheck={false}
      error={isTaken && "This name is taken"}
      onChange={(event) => setTyped(event.currentTarget.value)}
      onBlur={finish}
      onKeyDown={(event) => {
        if (event.key === "Enter" && !isTaken) finish();
        if (event.key === "Escape") setTyped(undefined);
      }}
    />
  );
}
