import { ActionIcon, type ActionIconProps, Tooltip } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import type { ComponentProps } from "react";

type Props = ActionIconProps &
  Omit<ComponentProps<"button">, "color"> & {
    label: string;
    tip?: string;
    keys?: string;
    icon: Icon;
  };

export function IconButton({ label, tip = label, keys, icon: Icon, ...rest }: Props) {
  return (
    <Tooltip label={keys ? `${tip} (${keys})` : tip}>
      <ActionIcon
        variant="subtle"
        color="gray"
        className="icon-button"
        aria-label={label}
        {...rest}
      >
        <Icon size={17} stroke={1.8} />
      </ActionIcon>
    </Tooltip>
  );
}
