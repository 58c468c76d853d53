/** How the pure readers grow with their input, in this process. */
import { test } from "vitest";
import { source } from "../fuzz/fuzz.ts";
import { A_PATCH, READERS } from "../fuzz/readers.ts";
import { report, SCALES } from "./measure.ts";

const review = await source("packages/review/src/internal");
const { aDiff, aPlan, aThread, at, comment, context, feedback } = await source(
  "packages/review/test/builders",
);

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
const aLongPlan = (count) =>
  times(count, (n) => `## Step ${n}\n\nDo *thing* ${n}.\n\n- and check it\n`).join("\n");
const aLongPatch = (count) =>
  times(count, (n) => A_PATCH.split(/^(?=diff)/m)[0].replaceAll("/f", `/f${n}`)).join("");
const reading = (name, make) => (count) => {
  const text = make(count);
  return () => READERS[name].read(text);
};

function withComments(count) {
  const record = comment(aThread(aPlan(aLongPlan(200))), { location: at("plan.md", 3) });
  return { ...record, annotations: times(count, (n) => ({ ...record.annotations[0], id: `a_${n}` })) };
}

/** From a size to the work at that size. */
const WORK: [string, number, (count: number) => () => unknown][] = [
  [
    "values in a request",
    2000,
    reading("frames", (count) => JSON.stringify(times(count, (n) => ({ n: `"${n}"` })))),
  ],
  ["files in a patch", 100, reading("a patch", aLongPatch)],
  ["sections in a plan", 30, reading("a plan", aLongPlan)],
  ["sections on the screen", 30, reading("Markdown on the screen", aLongPlan)],
  ["backticks in a comment", 500, reading("a comment", (count) => "`` /a ` \n".repeat(count))],
  [
    "comments in a verdict",
    100,
    (count) => {
      const record = withComments(count);
      return () => feedback(record);
    },
  ],
  [
    "lines that a comment follows",
    500,
    (count) => {
      const lines = times(count, (n) => `line ${n}`);
      const record = comment(aThread(aDiff({ f: [[], lines] })), { location: at("f", count - 5) });
      const next = aDiff({ f: [[], lines.map((line, n) => (n % 50 ? line : `${line}\nnew`))] });
      return () => review.submitRevision(record, { ...next, addressedAnnotationIds: [] }, context);
    },
  ],
];

/** A small input is read as many times over, so that every size makes as much garbage. */
function timeAt(scale: number, work: () => unknown): number {
  const repeats = 100 / scale;
  const start = performance.now();
  for (let each = 0; each < repeats; each++) work();
  return (performance.now() - start) / repeats;
}

test.for(WORK)("%s", ([name, count, prepare], context) => {
  const works = SCALES.map((scale) => prepare(count * scale));
  // The sizes take turns, so that a busy moment touches all alike. The work is the same each round, and
  // whatever else the machine does can only add to it, so the fastest counts.
  const rounds = times(18, () => SCALES.map((scale, index) => timeAt(scale, works[index])));
  const ms = SCALES.map((_, index) => Math.min(...rounds.map((round) => round[index])));
  report(context, {
    grown: `${count.toLocaleString("en")} ${name}`,
    work: "read, in process",
    ms,
    needs: "linear",
  });
});
