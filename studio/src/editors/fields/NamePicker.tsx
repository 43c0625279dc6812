import { Combobox, InputBase, useCombobox } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { type KeyboardEvent, useEffect, useState } from "react";
import type { Column } from "../../api/types";
import { TypeIcon } from "../../data/TypeIcon";

const MOST_SHOWN = 200;

type Props = {
  label: string;
  options: (string | Column)[];
  /** Without one, the picker adds: it is empty again after each pick. */
  value?: string;
  placeholder?: string;
  /** The options are only suggestions, so Enter takes what was typed. */
  free?: boolean;
  onPick: (name: string) => void;
  onOpen?: () => void;
};

const nameOf = (option: string | Column) => (typeof option === "string" ? option : option.name);

/** Picks a name from a list. It takes any other too, as the list may not be known yet. */
export function NamePicker({ label, options, value, placeholder, free, onPick, onOpen }: Props) {
  const [typed, setTyped] = useState<string>();
  const combobox = useCombobox({
    onDropdownOpen: onOpen,
    onDropdownClose: () => combobox.resetSelectedOption(),
  });
  const wanted = typed?.trim().toLowerCase() ?? "";
  const isExact = (option: string | Column) => Number(nameOf(option).toLowerCase() === wanted);
  const shown = options
    .filter((option) => nameOf(option).toLowerCase().includes(wanted))
    .sort((a, b) => isExact(b) - isExact(a))
    .slice(0, MOST_SHOWN);

  const { selectFirstOption, resetSelectedOption } = combobox;
  useEffect(() => {
    if (typed && !free) selectFirstOption();
    else resetSelectedOption();
  }, [typed, free, selectFirstOption, resetSelectedOption]);

  function pick(name: string | undefined) {
    setTyped(undefined);
    combobox.closeDropdown();
    if (name !== undefined && name !== value && (name !== "" || (free && value))) onPick(name);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") setTyped(undefined);
    if (event.key !== "Enter" || typed === undefined) return;
    if (shown.length === 0 || combobox.getSelectedOptionIndex() < 0) pick(typed.trim());
  }

  const adds = value === undefined;
  const chosen = options.find((option) => nameOf(option) === value);
  const icon = typeof chosen === "object" ? <TypeIcon column={chosen} /> : undefined;
  return (
    <Combobox
      store={combobox}
      onOptionSubmit={pick}
      size="xs"
      keepMounted={false}
      width="auto"
      position="bottom-start"
    >
      <Combobox.Target withExpandedAttribute>
        <InputBase
          size="xs"
          role="combobox"
          aria-expanded={combobox.dropdownOpened && shown.length > 0}
          className="name-picker"
          data-adds={adds || undefined}
          aria-label={label}
          placeholder={placeholder ?? (adds ? label : "Choose…")}
          value={typed ?? value ?? ""}
          spellCheck={false}
          leftSection={adds ? <IconPlus size={14} aria-hidden /> : icon}
          leftSectionPointerEvents="none"
          rightSection={options.length > 0 || onOpen ? <Combobox.Chevron size="xs" /> : undefined}
          rightSectionPointerEvents="none"
          onChange={(event) => {
            setTyped(event.currentTarget.value);
            combobox.openDropdown();
          }}
          onClick={() => combobox.openDropdown()}
          onBlur={() => pick(adds ? undefined : typed?.trim())}
          onKeyDown={onKeyDown}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={shown.length === 0} miw={180} maw={380}>
        <Combobox.Options aria-label="Choices" mah={240} style={{ overflowY: "auto" }}>
          {shown.map((option) => (
            <Combobox.Option key={nameOf(option)} value={nameOf(option)} className="name-option">
              {typeof option === "object" && <TypeIcon column={option} />}
              <span className="clipped">{nameOf(option)}</span>
            </Combobox.Option>
          ))}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
