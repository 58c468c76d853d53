/** A diff of 250 files and 50,000 changed lines: capturing it, reading it, commenting on it. */
import { spawnSync } from "node:child_process";
import { test } from "vitest";
import { aCueloop, type Cueloop } from "../support/cueloop.ts";
import { PLAN } from "./history.ts";
import { aChangeOfShortLines, aLargeChange, FIRST_SHORT_WORD, FIRST_WORD, READING } from "./large-diff.ts";
import { over, quantile, report, timeCalls, timeCommands, timeScreen } from "./measure.ts";

/** A running daemon that has stored nothing, so that every byte of the diff is new to it. */
const emptyHome = ({ argv }: Cueloop) => [
  "sh",
  "-c",
  '"$@" daemon stop && rm -rf "$CUELOOP_HOME" && "$@" daemon restart && sync',
  "sh",
  ...argv,
];

test("capturing it", async (context) => {
  const { dir: cwd } = aLargeChange();
  const cueloop = aCueloop();
  const { argv, env } = cueloop;
  const before = emptyHome(cueloop);
  const [git, ours] = await timeCommands(
    [
      { argv: ["git", "diff", "HEAD"], env, cwd, before },
      { argv: [...argv, "diff", "--no-tui"], env, cwd, before },
    ],
    20,
  );
  const work = "Capturing and storing that diff, over `git diff HEAD`";
  report(context, { work, ...over(ours, git, "x"), target: 4, goal: 2 });
});

test("reading it", async (context) => {
  const { argv, env, text } = aCueloop();
  const id = await text(["diff", "--no-tui"], { cwd: aLargeChange().dir });

  const job = { argv: [...argv, id], env, rounds: 20, keys: [READING, READING, READING] };
  const { node, paint, key, memory } = timeScreen(job);
  const slowKeys = key.map((times: number[]) => quantile(times, 0.95));
  const work = "First paint, 250 files and 50,000 changed lines";
  report(context, { work, ...over(paint, node, "N"), target: 8, goal: 3.5 });
  report(context, {
    work: "A key on that diff, 95th percentile",
    ...over(slowKeys, node, "N"),
    target: 0.4,
    goal: 0.1,
  });
  report(context, { work: "Memory of that screen", samples: memory, unit: "MB", target: 150, goal: 80 });
});

test.for(["cueloop diff", "hunk diff", "revdiff HEAD"])("%s, from a work tree", (words, context) => {
  const [program = "", ...args] = words.split(" ");
  const isOurs = program === "cueloop";
  if (!isOurs && spawnSync("sh", ["-c", `command -v ${program}`]).status !== 0) context.skip("not on PATH");
  const cueloop = aCueloop();
  const { node, paint, memory } = timeScreen({
    argv: [...(isOurs ? cueloop.argv : [program]), ...args],
    env: cueloop.env,
    cwd: aLargeChange().dir,
    before: isOurs ? emptyHome(cueloop) : undefined,
    shows: FIRST_WORD,
    rounds: 10,
    keys: [],
  });
  report(context, { work: `\`${words}\` to its first paint, git included`, ...over(paint, node, "N") });
  report(context, { work: `Memory of \`${words}\` at that paint`, samples: memory, unit: "MB" });
});

test.for([
  { files: 2, target: 3.5, goal: 2 },
  { files: 250, target: 4, goal: 2.5 },
])("cueloop diff of $files files, to its first line", ({ files, ...bounds }, context) => {
  const cueloop = aCueloop();
  const { node, paint } = timeScreen({
    argv: [...cueloop.argv, "diff"],
    env: cueloop.env,
    cwd: aChangeOfShortLines(files).dir,
    // The daemon is running, as it is all day. Each round has a new diff, which nothing has stored.
    before: [
      "sh",
      "-c",
      'for file in *.ts; do echo "// $$" >>"$file"; done; "$@" session list --view summary',
      "sh",
      ...cueloop.argv,
    ],
    shows: FIRST_SHORT_WORD,
    rounds: 30,
    keys: [],
  });
  const work = `\`cueloop diff\` to its first line, ${files} files of 100 short changed lines`;
  report(context, { work, ...over(paint, node, "N"), ...bounds });
});

test("commenting on it", async (context) => {
  const { text, connect } = aCueloop();
  const plan = await text(["plan", "-", "--no-tui"], { input: PLAN });
  const diff = await text(["diff", "--no-tui"], { cwd: aLargeChange().dir });
  const client = await connect();
  const comment = (id: string, path: string, round: number) => {
    const annotation = { id: `a_${round}`, body: "Why?", location: { path, side: "new", line: 3 } } as const;
    return timeCalls(1, () => client.call("session.comment", { id, annotation, view: "summary" }));
  };
  const byQuote = (round: number) => {
    const anchor = {
      quote: `await load${round * 4}_7("items/3", { limit: options.ceiling`,
      prefix: "",
      suffix: "",
    };
    const annotation = { id: `q_${round}`, body: "Why?", anchor };
    return timeCalls(1, () => client.call("session.comment", { id: diff, annotation, view: "summary" }));
  };
  const onDiff: number[] = [];
  const onPlan: number[] = [];
  const quoted: number[] = [];
  for (let round = 0; round < 60; round++) {
    onDiff.push(...(await comment(diff, `src/part${round % 10}/group${round}.ts`, round)));
    onPlan.push(...(await comment(plan, "", round)));
    quoted.push(...(await byQuote(round)));
  }
  const work = "A comment on it, over one on a short plan";
  report(context, { work, ...over(onDiff, onPlan, "x"), target: 2, goal: 1.1 });
  report(context, {
    work: "A comment on it by quote alone, over one with a location",
    ...over(quoted, onDiff, "x"),
    target: 2.5,
    goal: 1.5,
  });
});
