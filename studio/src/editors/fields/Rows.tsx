import { ActionIcon, Menu, NativeSelect } from "@mantine/core";
import { IconArrowDown, IconArrowUp, IconGripVertical, IconX } from "@tabler/icons-react";
import { type ReactNode, useId, useRef, useState } from "react";
import { type Dragged, dragSource, useDropTarget } from "./drag";

type Props = {
  /** What each row is called in the names of its buttons. */
  names: string[];
  onMove?: (from: number, to: number) => void;
  onRemove?: (index: number) => void;
  dropOn?: (index: number, item: Dragged) => (() => void) | undefined;
  children: (index: number) => ReactNode;
  below?: (index: number) => ReactNode;
  cards?: boolean;
};

// Hundreds of expression editors at once would freeze the page.
const PAGE = 25;

/** Rows that can be removed, and moved by dragging their grip or by its menu. */
export function Rows(props: Props) {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const keys = useStableKeys(props.names);
  const { onRemove } = props;

  const pages = Math.ceil(keys.length / PAGE);
  const [paging, setPaging] = useState({ page: 0, rows: keys.length });
  if (paging.rows !== keys.length) {
    const added = keys.length === paging.rows + 1;
    setPaging({ page: added ? pages - 1 : paging.page, rows: keys.length });
  }
  const page = Math.max(0, Math.min(paging.page, pages - 1));
  const first = page * PAGE;

  function remove(index: number) {
    // The button is about to go, and the keyboard's place would go with it.
    list.current?.focus({ preventScroll: true });
    onRemove?.(index);
  }

  return (
    <div className="rows" ref={list} tabIndex={-1}>
      {pages > 1 && (
        <NativeSelect
          size="xs"
          aria-label="Part of the list to show"
          value={page}
          data={Array.from({ length: pages }, (_, at) => ({
            value: `${at}`,
            label: `${at * PAGE + 1} to ${Math.min((at + 1) * PAGE, keys.length)} of ${keys.length}`,
          }))}
          onChange={(event) => setPaging({ ...paging, page: Number(event.currentTarget.value) })}
        />
      )}
      {keys.slice(first, first + PAGE).map((key, index) => (
        <Row key={key} {...props} list={id} index={first + index} onRemove={onRemove && remove} />
      ))}
    </div>
  );
}

function Row({
  list,
  index,
  names,
  onMove,
  onRemove,
  dropOn,
  ...rest
}: Props & { list: string; index: number }) {
  const target = useDropTarget((item) =>
    item.kind === "row" && item.list === list && item.index !== index
      ? () => onMove?.(item.index, index)
      : dropOn?.(index, item),
  );
  return (
    <div className="row" data-card={rest.cards || undefined} {...target}>
      <div className="row-line">
        {onMove && names.length > 1 && (
          <Menu position="bottom-start" withInitialFocusPlaceholder={false}>
            <Menu.Target>
              <ActionIcon
                className="row-button row-grip"
                variant="subtle"
                color="gray"
                aria-label={`Move ${names[index]}`}
                {...dragSource({ kind: "row", list, index })}
              >
                <IconGripVertical size={15} />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item
                leftSection={<IconArrowUp size={14} />}
                disabled={index === 0}
                onClick={() => onMove(index, index - 1)}
              >
                Move up
              </Menu.Item>
              <Menu.Item
                leftSection={<IconArrowDown size={14} />}
                disabled={index === names.length - 1}
                onClick={() => onMove(index, index + 1)}
              >
                Move down
              </Menu.Item>
            </Menu.Dropdown>
          </Menu>
        )}
        {rest.children(index)}
        {onRemove && (
          <ActionIcon
            className="row-button"
            variant="subtle"
            color="gray"
            aria-label={`Remove ${names[index]}`}
            onClick={() => onRemove(index)}
          >
            <IconX size={14} />
          </ActionIcon>
        )}
      </div>
      {rest.below?.(index)}
    </div>
  );
}

let lastKey = 0;

/** Keys that follow a row when it moves and stay when it is renamed, so that focus does too. */
function useStableKeys(names: string[]): number[] {
  const [known, setKnown] = useState({ names: [] as string[], keys: [] as number[] });
  if (JSON.stringify(known.names) === JSON.stringify(names)) return known.keys;
  const unused: (number | undefined)[] = [...known.keys];
  const take = (index: number) => unused.splice(index, 1, undefined)[0];
  const keys = names
    .map((name) => {
      const index = known.names.findIndex((old, at) => old === name && unused[at] !== undefined);
      return index < 0 ? undefined : take(index);
    })
    .map((key, index) => key ?? take(index) ?? ++lastKey);
  setKnown({ names, keys });
  return keys;
}
