import type { Files } from "../api/types";
import { folderOf, relativeTo } from "../document/names";
import { formatBytes, plural } from "../shell/format";

export type Choice = { location: string; label: string; detail: string; isPattern?: boolean };

/** The files, each subfolder's files of one type being led by the pattern that reads them all. */
export function fileChoices(pipelinePath: string, files: Files["files"]): Choice[] {
  const groups = new Map<string, Choice[]>();
  const natural = new Intl.Collator("en", { numeric: true });
  for (const { path, bytes } of files.toSorted((a, b) => natural.compare(a.path, b.path))) {
    const location = relativeTo(pipelinePath, path);
    const pattern = `${folderOf(location)}*${/\.\w+(\.gz)?$/.exec(location)?.[0] ?? ""}`;
    const group = groups.get(pattern) ?? [];
    group.push({ location, label: location, detail: formatBytes(bytes) });
    groups.set(pattern, group);
  }
  const distance = (pattern: string) =>
    pattern.split("../").length * 100 + pattern.split("/").length;
  return [...groups]
    .sort(([a], [b]) => distance(a) - distance(b))
    .flatMap(([location, group]) => {
      if (group.length < 2 || !folderOf(location)) return group;
      const detail = `${plural(group.length, "file")} as one table`;
      return [{ location, label: location, detail, isPattern: true }, ...group];
    });
}
