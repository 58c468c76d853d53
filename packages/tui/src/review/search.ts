import { seek, type Item, type Sheet } from "./sheet.ts";

/** Matches the query as plain text, and in any case unless it has a capital. */
export function matcher(query: string): RegExp {
  return new RegExp(
    `(${query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`,
    query === query.toLowerCase() ? "i" : "",
  );
}

/** The next line that holds the query, going round at the end. */
export function findMatch(sheet: Sheet, query: string, from: number, step: 1 | -1): number | undefined {
  const pattern = matcher(query);
  const matches = (item: Item) => item.kind === "line" && pattern.test(item.line.text);
  return seek(sheet, from, step, matches) ?? seek(sheet, step === 1 ? -1 : sheet.items.length, step, matches);
}
