import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { aRepo } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { over, quantile, report } from "./measure.ts";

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

/** Lines, pages, hunks and files, each of which moves the cursor. */
const READING = Array.from(`${"j".repeat(8)}\x04\x04]]kk..\x04,.j`.repeat(10));

test("the review screen on 250 files and 50,000 changed lines", async (context) => {
  const repo = aRepo(sources(false));
  repo.write(sources(true));
  expect(repo.sh("git diff --shortstat")).toContain(
    "250 files changed, 25000 insertions(+), 25000 deletions(-)",
  );
  const { argv, env, text } = aCueloop({ env: { TERM: "xterm-256color", COLORTERM: "truecolor" } });
  const id = await text(["diff", "--no-tui"], { cwd: repo.dir });

  const job = {
    argv: [...argv, id],
    env,
    size: { cols: 160, rows: 50 },
    rounds: 20,
    keys: [READING, READING, READING],
  };
  const timer = fileURLToPath(new URL("screen-timer.mjs", import.meta.url));
  const output = execFileSync(process.execPath, [timer], {
    input: JSON.stringify(job),
    encoding: "utf8",
    timeout: 300_000,
  });
  const { node, paint, key, memory } = JSON.parse(output);
  const slowKeys = key.map((times: number[]) => quantile(times, 0.95));
  report(context, {
    work: "First paint, 250 files and 50,000 changed lines",
    ...over(paint, node, "N"),
    target: 8,
  });
  report(context, { work: "A key on that diff, 95th percentile", ...over(slowKeys, node, "N"), target: 0.4 });
  report(context, { work: "Memory of that screen", samples: memory, unit: "MB", target: 150 });
});
