/** Names the function that the lines after a fold are in, by git's rule for the heading of a hunk. */
import type { Line, ReviewFile } from "../content/content.ts";
import type { LayoutItem } from "./items.ts";

const HUNK_HEADER = /^@@ -\S+ \+(\d+)\S* @@ ?(.*)/gm;
/** Git takes the nearest line above that starts like a name. */
const DEFINITION = /^[A-Za-z_$]/;
const MAX_NAME_CHARS = 80;

/** `lines` are all the loaded lines of the file. Where lines are missing, the patch's own headings stand in for them. */
export function nameFolds(items: LayoutItem[], lines: Line[], file: ReviewFile): LayoutItem[] {
  if (!items.some(({ kind }) => kind === "gap")) return items;
  const headers = file.patch?.().text.matchAll(HUNK_HEADER) ?? [];
  const headings = new Map(Array.from(headers, ([, start, heading]) => [Number(start), heading]));
  const names = new Map<number, string | undefined>();
  let name: string | undefined;
  let last = 0;
  for (const { at, text, kind } of lines) {
    const defines = DEFINITION.test(text);
    if (at !== last) {
      name = headings.get(at) || (at === last + 1 ? name : undefined);
      names.set(at, defines ? undefined : name);
    }
    if (defines && kind !== "removed") name = text;
    last = at;
  }
  return items.map((item) =>
    item.kind === "gap"
      ? {
          ...item,
          name: names
            .get(item.range[1] + 1)
            ?.slice(0, MAX_NAME_CHARS)
            .trim(),
        }
      : item,
  );
}
