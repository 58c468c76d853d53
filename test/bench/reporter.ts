/** Prints the benchmark's rows as one Markdown table, and fails the run if one misses its target. */
import os from "node:os";
import type { Reporter, TestCase, TestModule } from "vitest/node";
import { median, quantile, type Row } from "./measure.ts";

const figure = (value: number) => String(Number(value.toPrecision(3)));
const misses = ({ samples, target = Infinity }: Row) => !(median(samples) <= target);

function cells(row: Row): string[] {
  const { work, samples, unit, target, detail = "" } = row;
  const spread = [0.25, 0.75].map((share) => figure(quantile(samples, share))).join(" to ");
  return [
    work,
    `${figure(median(samples))} ${unit}`,
    samples.length > 1 ? spread : "",
    target === undefined ? "" : `${target} ${unit}${misses(row) ? ", MISSED" : ""}`,
    detail,
  ];
}

export default class TableReporter implements Reporter {
  readonly #rows: Row[] = [];

  onTestCaseResult(test: TestCase): void {
    this.#rows.push(...((test.meta() as { rows?: Row[] }).rows ?? []));
    const result = test.result();
    const why = result.state === "skipped" && result.note ? ` (${result.note})` : "";
    console.error(`${result.state}: ${test.name}${why}`);
    for (const error of result.errors ?? []) console.error(error.stack ?? error.message);
  }

  onTestRunEnd(modules: readonly TestModule[]): void {
    for (const error of modules.flatMap((module) => module.errors())) console.error(error.stack);
    const cpus = os.cpus();
    console.log(`\nNode ${process.version}, ${os.type()}, ${cpus.length} cores of ${cpus[0]?.model}\n`);
    const head = ["Work", "Median", "Middle half", "Target", "Measured"];
    for (const line of [head, head.map(() => "---"), ...this.#rows.map(cells)]) {
      console.log(`| ${line.join(" | ")} |`);
    }
    if (this.#rows.some(misses)) process.exitCode = 1;
  }
}
