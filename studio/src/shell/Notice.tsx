import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";

type Props = { icon: ReactNode; title: string; children?: ReactNode; actions?: ReactNode };

/** Stands in the middle of a panel that has nothing else to show. */
export function Notice({ icon, title, children, actions }: Props) {
  return (
    <div className="notice">
      <div className="notice-icon">{icon}</div>
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" component="div" maw={420}>
        {children}
      </Text>
      {actions && (
        <Group gap="xs" mt="xs" justify="center">
          {actions}
        </Group>
      )}
    </div>
  );
}
