import { Text, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconMoon, IconSun } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { IconButton } from "./IconButton";
import { addresses } from "./route";

type Props = { title?: string; status?: ReactNode; children?: ReactNode };

export function TopBar({ title, status, children }: Props) {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  useDocumentTitle(title ? `${title} · Tenon` : "Tenon");
  return (
    <header className="top-bar" tabIndex={-1}>
      <a href={addresses.home} className="brand" aria-label="Tenon home">
        <img src="/tenon.svg" alt="" width={24} height={24} />
        Tenon
      </a>
      <div className="top-bar-title">
        {title && (
          <Text component={children ? "h1" : "span"} fw={600} truncate>
            {title}
          </Text>
        )}
        {status}
      </div>
      {children}
      <IconButton
        label={`Use the ${other} theme`}
        icon={other === "dark" ? IconMoon : IconSun}
        onClick={() => setColorScheme(other)}
      />
    </header>
  );
}
