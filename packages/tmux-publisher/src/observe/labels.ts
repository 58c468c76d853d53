/** For each folder, the fewest trailing parts that no other folder shares, or else its whole path. */
export function workspaceLabels(folders: Iterable<string>): Map<string, string> {
  const tailsByFolder = new Map([...new Set(folders)].map((folder) => [folder, tails(folder)]));
  const counts = new Map<string, number>();
  for (const tail of [...tailsByFolder.values()].flat()) counts.set(tail, (counts.get(tail) ?? 0) + 1);
  return new Map(
    [...tailsByFolder].map(([folder, own]) => [folder, own.find((tail) => counts.get(tail) === 1) ?? folder]),
  );
}

function tails(folder: string): string[] {
  const parts = folder.split("/").filter(Boolean);
  return parts.map((_, index) => parts.slice(-1 - index).join("/"));
}
