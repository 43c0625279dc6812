// Unsaved work is kept in the browser, so that it outlives a reload or a visit to another page.

/** The hash is that of the file which the edits started from. */
export type Unsaved = { text: string; hash?: string };

// Studios on other folders may have had this port, and so share this storage.
const keyOf = (folder: string, path: string) => `tenon-unsaved:${folder}/${path}`;

const leftUnsaved = new Set<string>();

/** Whether this page has changed a pipeline, open or not, and not saved it. */
export const hasUnsaved = () => leftUnsaved.size > 0;

export function readUnsaved(folder: string, path: string): Unsaved | undefined {
  try {
    return JSON.parse(localStorage.getItem(keyOf(folder, path)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function keepUnsaved(folder: string, path: string, unsaved: Unsaved | undefined) {
  if (unsaved) leftUnsaved.add(path);
  else leftUnsaved.delete(path);
  try {
    if (unsaved) localStorage.setItem(keyOf(folder, path), JSON.stringify(unsaved));
    else localStorage.removeItem(keyOf(folder, path));
  } catch {
    // With storage full or forbidden, the warning on leaving the page remains.
  }
}
