/** Prints the benchmark as two Markdown tables, names the rows that miss their target, and fails the run for them. */
import os from "node:os";
import type { Reporter, TestCase, TestModule } from "vitest/node";
import { type Curve, median, quantile, type Row } from "./measure.ts";

/** The most that the last tenfold step may multiply the time. Linear work comes to 10, and quadratic work to 100. */
const MAX_STEP = { flat: 2.5, linear: 15 };

const figure = (value: number) => String(Number(value.toPrecision(3)));
const lastStep = ({ ms }: Curve) => (ms.at(-1) ?? NaN) / (ms.at(-2) ?? NaN);
const misses = (row: Row | Curve) =>
  "ms" in row ? !(lastStep(row) <= MAX_STEP[row.needs]) : !(median(row.samples) <= (row.target ?? Infinity));
const missed = (row: Row | Curve) => (misses(row) ? ", MISSED" : "");

function rowCells(row: Row): string[] {
  const { work, samples, unit, target, goal, detail = "" } = row;
  const amount = (value?: number) =>
    value === undefined ? "" : figure(value) + (/^[x%]|^$/.test(unit) ? unit : ` ${unit}`);
  const spread = [0.25, 0.75].map((share) => figure(quantile(samples, share))).join(" to ");
  return [
    work,
    amount(median(samples)),
    samples.length > 1 ? spread : "",
    amount(target) + missed(row),
    amount(goal),
    detail,
  ];
}

const curveCells = (curve: Curve) => [
  curve.grown,
  curve.work,
  ...curve.ms.map(figure),
  `${figure(lastStep(curve))}x`,
  curve.needs + missed(curve),
];

function printTable(head: string[], lines: string[][]): void {
  if (lines.length === 0) return;
  for (const line of [head, head.map(() => "---"), ...lines]) console.log(`| ${line.join(" | ")} |`);
  console.log();
}

export default class TableReporter implements Reporter {
  readonly #rows: (Row | Curve)[] = [];

  onTestCaseResult(test: TestCase): void {
    this.#rows.push(...((test.meta() as { rows?: (Row | Curve)[] }).rows ?? []));
    const result = test.result();
    const why = result.state === "skipped" && result.note ? ` (${result.note})` : "";
    console.error(`${result.state}: ${test.name}${why}`);
    for (const error of result.errors ?? []) console.error(error.stack ?? error.message);
  }

  onTestRunEnd(modules: readonly TestModule[]): void {
    for (const error of modules.flatMap((module) => module.errors())) console.error(error.stack);
    const cpus = os.cpus();
    console.log(`\nNode ${process.version}, ${os.type()}, ${cpus.length} cores of ${cpus[0]?.model}\n`);
    printTable(
      ["Work", "Median", "Middle half", "Target", "Goal", "Measured"],
      this.#rows.flatMap((row) => ("ms" in row ? [] : [rowCells(row)])),
    );
    printTable(
      ["Usual size", "Work", "1x, ms", "10x, ms", "100x, ms", "Last step", "Needs"],
      this.#rows.flatMap((row) => ("ms" in row ? [curveCells(row)] : [])),
    );
    const failed = this.#rows.filter(misses);
    for (const row of failed) console.log(`Missed: ${"ms" in row ? `${row.grown}: ` : ""}${row.work}`);
    if (failed.length > 0) process.exitCode = 1;
    else console.log(`None of the ${this.#rows.length} rows misses its target.`);
  }
}
