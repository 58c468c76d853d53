import { aRepo } from "@cueloop/testkit";
import { expect } from "vitest";

const FILES = 250;
const FUNCTIONS_PER_FILE = 20;

/** Each function has five lines that the edit changes, with unchanged ones around them. */
function sources(edited: boolean) {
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
    Array.from({ length: FILES }, (_, file) => [
      `src/part${file % 10}/group${file}.ts`,
      units(file).flat().join("\n"),
    ]),
  );
}

/** A work tree with 250 files and 50,000 lines changed. */
export function aLargeChange() {
  const repo = aRepo(sources(false));
  repo.write(sources(true));
  expect(repo.sh("git diff --shortstat")).toContain(
    "250 files changed, 25000 insertions(+), 25000 deletions(-)",
  );
  return repo;
}
