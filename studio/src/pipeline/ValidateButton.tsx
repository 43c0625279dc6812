import { Button, Group, Loader, Popover, Text } from "@mantine/core";
import { IconAlertCircle, IconCircleCheck } from "@tabler/icons-react";
import { useState } from "react";
import { formatCount, plural } from "../shell/format";
import { ProblemLinks } from "./ProblemLinks";
import { useWholePipeline } from "./useOpenPipeline";

export function ValidateButton({ showYaml }: { showYaml: () => void }) {
  const { problems, checking, counting, counts, steps, refresh } = useWholePipeline();
  const [opened, setOpened] = useState(false);
  const busy = checking || counting;
  const sample = counts?.sample_rows;

  let verdict = `No problems in ${plural(steps.length, "step")}`;
  if (sample) verdict += `, on the first ${formatCount(sample)} rows of each large input`;
  if (problems.length > 0) verdict = plural(problems.length, "problem");

  return (
    <Popover opened={opened} onChange={setOpened} width={400} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button
          size="xs"
          variant="default"
          disabled={steps.length === 0 && problems.length === 0}
          leftSection={
            problems.length > 0 ? (
              <IconAlertCircle size={16} color="var(--tenon-bad)" />
            ) : (
              <IconCircleCheck size={16} color="var(--tenon-good)" />
            )
          }
          rightSection={
            problems.length > 0 && <span className="problem-count">{problems.length}</span>
          }
          onClick={() => {
            if (!opened) refresh();
            setOpened(!opened);
          }}
        >
          Validate
        </Button>
      </Popover.Target>
      <Popover.Dropdown p="sm" mah="70vh" style={{ overflowY: "auto" }}>
        <Group gap="xs" role="status">
          {busy && <Loader size={14} />}
          <Text size="sm" fw={600}>
            {busy ? "Checking…" : verdict}
          </Text>
        </Group>
        <ProblemLinks problems={problems} showYaml={showYaml} onFollow={() => setOpened(false)} />
      </Popover.Dropdown>
    </Popover>
  );
}
