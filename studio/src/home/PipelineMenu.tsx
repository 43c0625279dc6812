import { ActionIcon, Menu, TextInput } from "@mantine/core";
import { IconDots, IconPencil, IconPlayerStop, IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import { api } from "../api/client";
import { folderOf } from "../document/names";
import { keepInTab } from "../pipeline/unsaved";
import { Confirmation } from "../shell/Confirmation";
import { notifyFailure } from "../shell/notify";

type Props = { folder: string; path: string; active: boolean; onChange: () => void };

const YAML = /\.ya?ml$/i;

/** What can be done to a pipeline without opening it. */
export function PipelineMenu({ folder, path, active, onChange }: Props) {
  const fileName = path.slice(folderOf(path).length);
  const [asking, setAsking] = useState<"rename" | "delete">();
  const [name, setName] = useState(fileName);
  const close = () => setAsking(undefined);
  const to = folderOf(path) + name.trim() + (YAML.test(name.trim()) ? "" : ".yaml");

  function gone() {
    keepInTab(folder, path, undefined);
    onChange();
  }

  return (
    <>
      <Menu position="bottom-end" shadow="md" returnFocus={!asking}>
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${path}`}>
            <IconDots size={17} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {active && (
            <Menu.Item
              leftSection={<IconPlayerStop size={16} />}
              onClick={() => api.stopJob(path).catch(notifyFailure)}
            >
              Stop
            </Menu.Item>
          )}
          <Menu.Item
            leftSection={<IconPencil size={16} />}
            disabled={active}
            onClick={() => setAsking("rename")}
          >
            Rename the file…
          </Menu.Item>
          <Menu.Item
            leftSection={<IconTrash size={16} />}
            disabled={active}
            onClick={() => setAsking("delete")}
          >
            Delete…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {asking === "rename" && (
        <Confirmation
          question={`Rename ${path}`}
          confirm="Rename"
          harmless
          act={async () => to === path || api.rename({ path, to }).then(gone)}
          close={close}
        >
          <TextInput
            label="File name"
            data-autofocus
            autoComplete="off"
            value={name}
            onChange={(event) => setName(event.currentTarget.value)}
          />
        </Confirmation>
      )}
      {asking === "delete" && (
        <Confirmation
          question={`Delete ${path}?`}
          confirm="Delete the pipeline"
          act={() => api.remove(path).then(gone)}
          close={close}
        >
          The file and any unsaved changes to it are deleted for good. Its sources, outputs and
          datasets stay.
        </Confirmation>
      )}
    </>
  );
}
