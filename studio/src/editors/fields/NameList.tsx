import { Button } from "@mantine/core";
import { IconSortAscending, IconSortDescending } from "@tabler/icons-react";
import type { Column } from "../../api/types";
import { findName, moved } from "../model/names";
import { readSortKey, type SortKey, writeSortKey } from "../model/sortKey";
import { NamePicker } from "./NamePicker";
import { Rows } from "./Rows";
import { namesOf } from "./step";

type Props<Option> = {
  /** One item, in the names of the controls: "key of B1". */
  noun: string;
  placeholder?: string;
  items: string[];
  options: Option[];
  onChange: (items: string[]) => void;
};

export function NameList({
  noun,
  items,
  options,
  onChange,
  placeholder,
  free,
}: Props<string | Column> & { free?: boolean }) {
  const unused = options.filter((it) => !items.includes(typeof it === "string" ? it : it.name));
  return (
    <>
      <Rows
        names={items.map((item) => `${noun} ${item}`)}
        onMove={(from, to) => onChange(moved(items, from, to))}
        onRemove={(index) => onChange(items.toSpliced(index, 1))}
      >
        {(index) => (
          <NamePicker
            label={`${noun} ${index + 1}`}
            value={items[index]}
            options={options}
            free={free}
            onPick={(name) => onChange(items.with(index, name).filter(Boolean))}
          />
        )}
      </Rows>
      <NamePicker
        label={`Add ${noun}`}
        placeholder={placeholder}
        options={unused}
        free={free}
        onPick={(name) => onChange([...items, name])}
      />
    </>
  );
}

export function SortList({ noun, items, options, onChange, placeholder }: Props<Column>) {
  const keys = items.map((item) => readSortKey(item, namesOf(options)));
  const sorted = keys.map((key) => key.column);
  const change = (index: number, key: SortKey) => onChange(items.with(index, writeSortKey(key)));

  function row(index: number) {
    const key = keys[index] as SortKey;
    const direction = key.descending ? "Z-A" : "A-Z";
    const Icon = key.descending ? IconSortDescending : IconSortAscending;
    return (
      <>
        <NamePicker
          label={`${noun} ${index + 1}`}
          value={key.column}
          options={options}
          onPick={(column) => change(index, { ...key, column })}
        />
        <Button
          size="xs"
          px={8}
          flex="none"
          variant="default"
          leftSection={<Icon size={14} />}
          aria-label={`${direction}: reverse the sort by ${key.column}`}
          onClick={() => change(index, { ...key, descending: !key.descending })}
        >
          {direction}
        </Button>
      </>
    );
  }

  return (
    <>
      <Rows
        names={sorted.map((column) => `${noun} ${column}`)}
        onMove={(from, to) => onChange(moved(items, from, to))}
        onRemove={(index) => onChange(items.toSpliced(index, 1))}
      >
        {row}
      </Rows>
      <NamePicker
        label={`Add ${noun}`}
        placeholder={placeholder}
        options={options.filter(({ name }) => findName(sorted, name) === undefined)}
        onPick={(name) => onChange([...items, name])}
      />
    </>
  );
}
