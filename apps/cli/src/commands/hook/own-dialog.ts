/**
 * Notices that Claude Code no longer waits for the hook. Esc sends SIGTERM, but an approval sends nothing, so the
 * transcript is followed for the answer, and the status file for a dialog that has closed without one.
 */
import fs from "node:fs";
import { homedir } from "node:os";
import { findProfile, parseSignal, signalPath } from "@cueloop/agents";
import { isRunning } from "@cueloop/signals";
import { PlanTranscript } from "./plan-transcript.ts";

const LOOK_EVERY_MS = 200;
/** How long the transcript may trail a dialog that has closed. */
const TRANSCRIPT_GRACE_MS = 3000;
const ENDING_SIGNALS = ["SIGTERM", "SIGHUP", "SIGINT"] as const;

export type DialogAnswer = "approved" | "refused" | "unknown";

export class OwnDialog {
  readonly answered: Promise<DialogAnswer>;
  readonly #transcript: PlanTranscript | undefined;
  readonly #agentPid = Number(process.env.CLAUDE_PID) || undefined;
  readonly #timer = setInterval(() => this.#look(), LOOK_EVERY_MS);
  readonly #onSignal = () => this.#settle(this.#transcript?.answer() ?? "unknown");
  #resolve: (answer: DialogAnswer) => void = () => {};
  #isSettled = false;
  #wasOpen = false;
  #closedAt: number | undefined;

  constructor(transcriptPath: string | undefined) {
    this.#transcript = transcriptPath
      ? new PlanTranscript(transcriptPath, performance.timeOrigin)
      : undefined;
    this.answered = new Promise((resolve) => (this.#resolve = resolve));
    for (const signal of ENDING_SIGNALS) process.on(signal, this.#onSignal);
    this.#look();
  }

  /** Looks now. */
  isClosed(): boolean {
    this.#look();
    return this.#isSettled || this.#closedAt !== undefined;
  }

  stopWatching(): void {
    clearInterval(this.#timer);
    for (const signal of ENDING_SIGNALS) process.off(signal, this.#onSignal);
  }

  #look(): void {
    const answer = this.#transcript?.answer();
    if (answer) return this.#settle(answer);
    const state = this.#agentState();
    if (state === "gone") return this.#settle("unknown");
    if (state === "needs-input") [this.#wasOpen, this.#closedAt] = [true, undefined];
    else if (state && this.#wasOpen) this.#closedAt ??= performance.now();
    if (performance.now() - (this.#closedAt ?? Infinity) > TRANSCRIPT_GRACE_MS) this.#settle("unknown");
  }

  #settle(answer: DialogAnswer): void {
    this.#isSettled = true;
    this.#resolve(answer);
  }

  #agentState() {
    const pid = this.#agentPid;
    const profile = findProfile("claude-code");
    const file = pid && profile && signalPath(profile, { pid, home: homedir(), env: process.env });
    if (!file) return undefined;
    if (!isRunning(pid)) return "gone";
    try {
      return parseSignal(profile, fs.readFileSync(file, "utf8"), pid)?.state;
    } catch {
      // A status file that is missing is no evidence.
      return undefined;
    }
  }
}
