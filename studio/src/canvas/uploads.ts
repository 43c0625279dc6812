import { notifications } from "@mantine/notifications";
import { api } from "../api/client";
import { formatBytes } from "../shell/format";
import { notifyFailure } from "../shell/notify";

const LARGE_BYTES = 5_000_000;

/** Gives the path that the file got, or tells the user why it got none. */
export async function uploadFile(path: string, file: File): Promise<string | undefined> {
  const message = `Copying ${file.name} (${formatBytes(file.size)})…`;
  const notice =
    file.size > LARGE_BYTES && notifications.show({ message, loading: true, autoClose: false });
  try {
    return (await api.upload(path, file)).path;
  } catch (error) {
    notifyFailure(error);
  } finally {
    if (notice) notifications.hide(notice);
  }
}

/** Copies a folder's files, by their paths within it, but for hidden files and Excel's locks. */
export async function uploadFolder(into: string, files: [string, File][]) {
  for (const [path, file] of files) {
    if (!/(^|\/)(\.|~\$)/.test(path)) await uploadFile(into + path, file);
  }
}

/** The files within a dropped folder, each with its path from above that folder. */
export async function filesWithin(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((got, failed) =>
      (entry as FileSystemFileEntry).file(got, failed),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, File][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((got, failed) =>
      reader.readEntries(got, failed),
    );
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesWithin))).flat());
  }
}
