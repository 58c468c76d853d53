/** What a hook, extension or plugin last said of one agent process: `agents/PID.json` under cueloop's home. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { isRunning } from "@cueloop/processes";
import { AgentReasonSchema } from "@cueloop/schema/internal";
import * as v from "valibot";

const ReportSchema = v.object({
  v: v.literal(1),
  kind: v.string(),
  pid: v.number(),
  state: v.picklist(["running", "needs-input", "done"]),
  reason: v.optional(AgentReasonSchema),
  /** In milliseconds since the epoch. */
  at: v.number(),
  sessionId: v.optional(v.string()),
  transcript: v.optional(v.string()),
  /** Where the extension or plugin takes Messages. */
  socket: v.optional(v.string()),
  /** The variables that say where the agent and its files are. */
  env: v.optional(v.record(v.string(), v.string())),
});
export type Report = v.InferOutput<typeof ReportSchema>;

interface Subject {
  kind: string;
  pid: number;
}

export const reportPath = (home: string, pid: number): string => path.join(home, "agents", `${pid}.json`);

/** Returns undefined for a file that is damaged, or was left by an earlier process with that id. */
export function parseReport(text: string, subject: Subject): Report | undefined {
  const report = parseAnyReport(text, subject);
  return report && report.at >= Date.now() - os.uptime() * 1000 ? report : undefined;
}

function parseAnyReport(text: string, { kind, pid }: Subject): Report | undefined {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), ReportSchema), text);
  return parsed.success && parsed.output.kind === kind && parsed.output.pid === pid
    ? parsed.output
    : undefined;
}

export function readOrEmpty(file: string): string {
  try {
    return fs.statSync(file).isFile() ? fs.readFileSync(file, "utf8") : "";
  } catch {
    // The file is missing or cannot be read.
    return "";
  }
}

export function readReport(home: string, subject: Subject): Report | undefined {
  return parseReport(readOrEmpty(reportPath(home, subject.pid)), subject);
}

/** Hooks run side by side, so a report older than the stored one is dropped. Reports of ended processes are removed. */
export function writeReport(home: string, report: Report): void {
  const file = reportPath(home, report.pid);
  const folder = path.dirname(file);
  const draft = path.join(folder, `${process.pid}.new`);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of fs.readdirSync(folder)) {
    if (/^\d+\./.test(name) && !isRunning(parseInt(name)))
      fs.rmSync(path.join(folder, name), { force: true });
  }
  fs.writeFileSync(draft, JSON.stringify(report), { mode: 0o600 });
  const stored = parseAnyReport(readOrEmpty(file), report)?.at ?? 0;
  if (stored > report.at && stored <= Date.now()) fs.rmSync(draft);
  else fs.renameSync(draft, file);
}
