import { Button, Group, Modal, Text } from "@mantine/core";
import type { Existing } from "../api/types";
import { plural } from "../shell/format";

export type ReplaceQuestion = {
  paths: string[];
  /** Not within a folder, where a pattern would then read both. */
  canKeepBoth: boolean;
  answer: (existing: Existing) => void;
};

/** Asks whether uploaded files are to replace those of the same names. */
export function ReplaceDialog({ paths, canKeepBoth, answer }: ReplaceQuestion) {
  const isOne = paths.length === 1;
  return (
    <Modal
      opened
      onClose={() => answer("refuse")}
      title={`Replace ${plural(paths.length, "file")}?`}
      zIndex={250}
    >
      <Text size="sm" mb="xs">
        {isOne ? "This file is" : "These files are"} here already, with other content. Replacing
        cannot be undone, and changes what every pipeline here reads.
      </Text>
      <pre className="listing">{paths.join("\n")}</pre>
      <Group justify="end" mt="md" gap="xs">
        <Button variant="default" data-autofocus onClick={() => answer("refuse")}>
          Keep the old
        </Button>
        {canKeepBoth && (
          <Button variant="default" onClick={() => answer("keep")}>
            Keep both
          </Button>
        )}
        <Button onClick={() => answer("replace")}>Replace</Button>
      </Group>
    </Modal>
  );
}
