import { Button, Menu } from "@mantine/core";
import {
  IconChevronDown,
  IconEye,
  IconPlayerPlayFilled,
  IconPlayerStopFilled,
  IconRefresh,
} from "@tabler/icons-react";
import { usePipeline } from "../pipeline/context";
import type { JobControl } from "./useJob";

export function RunButton({ job: { job, active, start, stop } }: { job: JobControl }) {
  const { steps } = usePipeline();
  const Icon = active ? IconPlayerStopFilled : IconPlayerPlayFilled;
  const stopLabel = job?.watch ? "Stop watching" : "Cancel";
  return (
    <Button.Group>
      <Button
        size="xs"
        miw={88}
        leftSection={<Icon size={14} />}
        disabled={steps.length === 0 && !active}
        onClick={() => (active ? stop() : start({}))}
      >
        {active ? stopLabel : "Run"}
      </Button>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <Button
            size="xs"
            px={6}
            ml={1}
            aria-label="More ways to run"
            disabled={steps.length === 0}
          >
            <IconChevronDown size={15} />
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item
            leftSection={<IconEye size={16} />}
            disabled={active}
            onClick={() => start({ watch: true })}
          >
            Watch: run whenever a source changes
          </Menu.Item>
          <Menu.Item
            leftSection={<IconRefresh size={16} />}
            disabled={active}
            onClick={() => start({ refresh: true })}
          >
            Run, reading static sources again
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Button.Group>
  );
}
