import { aRepo } from "@cueloop/testkit";
import { expect } from "vitest";

const FUNCTIONS_PER_FILE = 20;

/** Each function has five lines that the edit changes, with unchanged ones around them. */
function sources(files: number, edited: boolean) {
  const source = (file: number, unit: number) => {
    const [name, limit] = [`${file}_${unit}`, edited ? "options.ceiling" : "LIMIT"];
    const changed = [1, 2, 3, 4, 5].map(
      (step) =>
        `  const step${step} = await load${name}("items/${step}", { limit: ${limit}, retries: ${step} });`,
    );
    return [
      `/** Totals the items of group ${name}. */`,
      `export async function total${name}(options: Options): Promise<number> {`,
      ...changed,
      `  const all = [step1, step2, step3, step4, step5].flat();`,
      `  if (all.length === 0) throw new Error("Group ${name} is empty");`,
      `  return all.reduce((sum, item) => sum + item.weight, 0);`,
      "}",
      "",
    ];
  };
  const units = (file: number) => Array.from({ length: FUNCTIONS_PER_FILE }, (_, unit) => source(file, unit));
  return Object.fromEntries(
    Array.from({ length: files }, (_, file) => [
      `src/part${file % 10}/group${file}.ts`,
      units(file).flat().join("\n"),
    ]),
  );
}

/** A word on the first screen of that diff. */
export const FIRST_WORD = "total0_0";

/** A work tree with 200 lines changed in each file. */
export function aLargeChange(files = 250) {
  const repo = aRepo(sources(files, false));
  repo.write(sources(files, true));
  expect(repo.sh("git diff --shortstat")).toContain(
    `${files} files changed, ${files * 100} insertions(+), ${files * 100} deletions(-)`,
  );
  return repo;
}

export const FIRST_SHORT_WORD = "value0_1";

/** A work tree in which each of a file's 100 lines has changed. */
export function aChangeOfShortLines(files: number) {
  const withValue = (value: number) =>
    Object.fromEntries(
      Array.from({ length: files }, (_, file) => [
        `file${file}.ts`,
        Array.from({ length: 100 }, (_, line) => `const value${file}_${line} = ${value};\n`).join(""),
      ]),
    );
  const repo = aRepo(withValue(1));
  repo.write(withValue(2));
  return repo;
}

/** Lines, pages, hunks and files, each of which moves the cursor. */
export const READING = Array.from(`${"j".repeat(8)}\x04\x04]]kk..\x04,.j`.repeat(10));
