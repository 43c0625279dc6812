import { relativeTo, verbatim } from "../../document/names";

/** The files as a pipeline names them, nearest first, with a pattern for each folder of like files. */
export function fileLocations(paths: string[], pipeline: string): string[] {
  const files = paths.map((path) => verbatim(relativeTo(pipeline, path)));
  const patterns = files.flatMap((file) => {
    const [, folder, extension] = /^(.*\/)[^/]+?(\.\w+(?:\.gz)?)$/.exec(file) ?? [];
    return folder ? [`${folder}*${extension}`] : [];
  });
  const shared = patterns.filter((pattern, index) => patterns.indexOf(pattern) !== index);
  const distance = (path: string) => Number(path.startsWith("../"));
  return [...new Set([...shared, ...files])].sort((a, b) => distance(a) - distance(b));
}
