import { test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aLargeChange } from "./large-diff.ts";
import { over, quantile, report, timeScreen } from "./measure.ts";

/** Lines, pages, hunks and files, each of which moves the cursor. */
const READING = Array.from(`${"j".repeat(8)}\x04\x04]]kk..\x04,.j`.repeat(10));

test("the review screen on 250 files and 50,000 changed lines", async (context) => {
  const repo = aLargeChange();
  const { argv, env, text } = aCueloop({ env: { TERM: "xterm-256color", COLORTERM: "truecolor" } });
  const id = await text(["diff", "--no-tui"], { cwd: repo.dir });

  const job = {
    argv: [...argv, id],
    env,
    size: { cols: 160, rows: 50 },
    rounds: 20,
    keys: [READING, READING, READING],
  };
  const { node, paint, key, memory } = timeScreen(job);
  const slowKeys = key.map((times: number[]) => quantile(times, 0.95));
  report(context, {
    work: "First paint, 250 files and 50,000 changed lines",
    ...over(paint, node, "N"),
    target: 8,
  });
  report(context, { work: "A key on that diff, 95th percentile", ...over(slowKeys, node, "N"), target: 0.4 });
  report(context, { work: "Memory of that screen", samples: memory, unit: "MB", target: 150 });
});
