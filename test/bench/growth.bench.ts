/** Ten times the input should cost about ten times as much. These are CPU times, which a busy machine disturbs less. */
import { test } from "vitest";
import { source } from "../fuzz/fuzz.ts";
import { A_PATCH, READERS } from "../fuzz/readers.ts";
import { over, report } from "./measure.ts";

const review = await source("packages/review/src/index");
const { aDiff, aPlan, aThread, at, comment, context, feedback } = await source(
  "packages/review/test/builders",
);

/** Linear work comes to 10 and quadratic work to 100. A larger heap costs a little more for each byte. */
const TARGET = 15;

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
    20_000,
    reading("frames", (count) => JSON.stringify(times(count, (n) => ({ n: `"${n}"` })))),
  ],
  ["files in a patch", 1000, reading("a patch", aLongPatch)],
  ["sections in a plan", 300, reading("a plan", aLongPlan)],
  ["sections on the screen", 300, reading("Markdown on the screen", aLongPlan)],
  ["backticks in a comment", 5000, reading("a comment", (count) => "`` /a ` \n".repeat(count))],
  [
    "comments in a verdict",
    1000,
    (count) => {
      const record = withComments(count);
      return () => feedback(record);
    },
  ],
  [
    "lines that a comment follows",
    5000,
    (count) => {
      const lines = times(count, (n) => `line ${n}`);
      const record = comment(aThread(aDiff({ f: [[], lines] })), { location: at("f", count - 5) });
      const next = aDiff({ f: [[], lines.map((line, n) => (n % 50 ? line : `${line}\nnew`))] });
      return () => review.submitRevision(record, { ...next, addressedAnnotationIds: [] }, context);
    },
  ],
];

function cpuMs(work: () => unknown): number[] {
  return times(7, () => {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  }).slice(2);
}

test.for(WORK)("ten times the %s", ([name, count, prepare], context) => {
  const large = cpuMs(prepare(count * 10));
  report(context, {
    work: `Ten times the ${name}`,
    ...over(large, cpuMs(prepare(count)), "x"),
    target: TARGET,
  });
});
