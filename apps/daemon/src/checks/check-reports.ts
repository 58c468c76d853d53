/**
 * Takes a failed check back to its agent, at most twice in a row. A report is no Message, so it resolves nothing. It
 * leaves by a waiter or by the Courier, and either stores that first, so no crash gives it to the agent twice.
 */
import { randomBytes } from "node:crypto";
import { currentMessage, type ThreadRecord } from "@cueloop/review/internal";
import type { BoundAgent } from "@cueloop/schema";
import { type CheckResult, hasLeft } from "@cueloop/schema/internal";
import type { AgentRegistry } from "../agents/registry.ts";
import type { Courier, DeliveryResult, Outgoing } from "../deliveries/courier.ts";
import { type DeliveryHold, holdFor } from "../deliveries/holds.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import { type CheckRecord, type CheckRecords, isForCurrentText, type Report } from "./check-records.ts";
import { MAX_RETURNS, reportBody, reportText } from "./report-text.ts";

/** A round goes to the person after this long, even if its agent has not finished with the report. */
const WITH_AGENT_MS = 30 * 60_000;
/** An agent that cueloop cannot reach has to fetch the report, and one that is waiting does so within this time. */
const FETCHED_WITHIN_MS = 2 * 60_000;

interface Parts {
  records: CheckRecords;
  threads: ThreadService;
  agents: AgentRegistry;
  /** Is called when `withAgentForMs` may have changed, though no record has. */
  onChange(id: string): void;
}

export class CheckReports {
  readonly #parts: Parts;
  /** The Threads whose report cannot reach the agent, or whose agent has left with it. */
  readonly #stuck = new Set<string>();
  #onDue: (id: string) => void = () => {};

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  onDue(listener: (id: string) => void): void {
    this.#onDue = listener;
  }

  /** An adapter fetches only verdicts, so its agent cannot be given a report. */
  hasRecipient({ id, bindings: [binding], submitter }: ThreadRecord): boolean {
    if (binding) return binding.agent !== undefined;
    return submitter !== undefined || this.#parts.threads.waiters.has(id);
  }

  /** Returns the fields to store with the results of a finished run. `judged` are those of the checks that go back. */
  afterRun(stored: CheckRecord, thread: ThreadRecord, judged: CheckResult[]): Partial<CheckRecord> {
    if (judged.every(({ status }) => status === "passed")) return { returns: 0, report: undefined };
    const failures = judged.filter(({ status }) => status === "failed");
    const isWanted = stored.cause !== "agent" && !currentMessage(thread) && this.hasRecipient(thread);
    if (!isWanted || stored.report || failures.length === 0 || !isForCurrentText(stored, thread)) return {};
    // An agent with two reviews of one work tree hears of a failure as often as an agent with one.
    const others = this.#othersOfAgent(thread);
    const returns = Math.max(stored.returns, ...others.map((other) => other.returns));
    if (returns >= MAX_RETURNS || others.some(({ report }) => report)) return {};
    const id = `chk_${randomBytes(8).toString("hex")}`;
    this.#stuck.delete(thread.id);
    const body = reportBody(thread.id, id, failures, returns);
    return { returns, report: { id, body, createdAt: new Date().toISOString() } };
  }

  /** Offers a stored report to the agent's waiter first, and then to its routes. */
  announce(id: string): void {
    if (!this.isDue(id)) return;
    this.#parts.threads.waiters.wake(id, { type: "check-report" });
    this.#onDue(id);
  }

  isDue(id: string): boolean {
    const report = this.#reportOf(id);
    return report !== undefined && !report.attempt && !report.deliveredAt;
  }

  /** Returns how much longer the round is left with its agent. It is 0 when the round is the person's. */
  withAgentForMs(thread: ThreadRecord): number {
    const report = this.#reportOf(thread.id);
    if (!report || this.#stuck.has(thread.id)) return 0;
    const limitMs = report.deliveredAt || thread.bindings[0]?.agent ? WITH_AGENT_MS : FETCHED_WITHIN_MS;
    return Math.max(0, Date.parse(report.deliveredAt ?? report.createdAt) + limitMs - Date.now());
  }

  take(id: string, route: "command" | "mcp", requestKey: string | undefined) {
    const report = this.#reportOf(id);
    const isRetry = requestKey !== undefined && report?.takenUnder === requestKey;
    if (!report || !(isRetry || this.isDue(id))) return null;
    if (!isRetry) this.#store(id, { deliveredAt: new Date().toISOString(), takenUnder: requestKey });
    this.#setStuck(id, false);
    return { id: report.id, text: reportText(id, report.body, route) };
  }

  /**
   * Resolves to undefined when there is nothing to send. A report leaves only once the agent's work `wasCaptured` after
   * its last turn, because that turn may have mended the failure.
   */
  async deliver(
    id: string,
    agent: BoundAgent,
    { courier, wasCaptured }: { courier: Courier; wasCaptured: boolean },
  ): Promise<DeliveryResult | undefined> {
    if (!this.#reportOf(id)) return undefined;
    const status = await this.#parts.agents.bound(agent).status();
    const report = this.#reportOf(id);
    if (!report || report.deliveredAt) {
      this.#setStuck(id, hasLeft(status));
      return undefined;
    }
    const result: DeliveryResult =
      wasCaptured || report.attempt
        ? await courier.carry(this.#outgoing(id, report, agent))
        : { type: "held", hold: holdFor(status, { types: true }) ?? { reason: "sending" } };
    this.#setStuck(id, result.type === "held" && this.#needsPerson(id, result.hold));
    return result;
  }

  /** An agent in an older `cueloop wait` takes no report, and stays busy until the person has given a verdict. */
  #needsPerson(id: string, { reason }: DeliveryHold): boolean {
    if (reason === "busy") return this.#parts.threads.waiters.has(id);
    return reason !== "sending" && reason !== "dialog";
  }

  #outgoing(threadId: string, { id, body, attempt }: Report, agent: BoundAgent): Outgoing {
    return {
      threadId,
      agent,
      key: `${id} ${this.#parts.agents.bound(agent).id}`,
      messageId: id,
      attempt,
      textFor: () => Promise.resolve(() => reportText(threadId, body, "prompt")),
      isStillPending: () => {
        const now = this.#reportOf(threadId);
        return now?.id === id && !now.deliveredAt;
      },
      storeAttempt: (route) => {
        const at = new Date().toISOString();
        this.#store(threadId, { attempt: route === undefined ? undefined : { route, at } });
        return at;
      },
      acknowledge: () => this.#store(threadId, { attempt: undefined, deliveredAt: new Date().toISOString() }),
    };
  }

  /** A report counts as a return for as long as the agent may have it. */
  #store(id: string, changes: Partial<Report>): void {
    const { records } = this.#parts;
    const stored = records.get(id);
    if (!stored?.report) return;
    const report = { ...stored.report, ...changes };
    if (JSON.stringify(report) === JSON.stringify(stored.report)) return;
    const count = ({ attempt, deliveredAt }: Report) => ((attempt ?? deliveredAt) ? 1 : 0);
    records.update(id, { report, returns: stored.returns + count(report) - count(stored.report) });
  }

  /** The person's verdict takes the place of any report. */
  #reportOf(id: string): Report | undefined {
    const stored = this.#parts.records.get(id);
    return stored?.report && this.#parts.threads.find(id)?.messages.length === stored.verdicts
      ? stored.report
      : undefined;
  }

  #othersOfAgent({ id, workspace, bindings: [binding] }: ThreadRecord): CheckRecord[] {
    const { threads, agents, records } = this.#parts;
    const agentId = binding?.agent && agents.bound(binding.agent).id;
    return threads.queries
      .pendingDiffs()
      .filter((other) => other.id !== id && other.workspace.repoRoot === workspace.repoRoot)
      .filter(({ agent }) => agent && agents.bound(agent).id === agentId)
      .flatMap((other) => records.get(other.id) ?? []);
  }

  #setStuck(id: string, isStuck: boolean): void {
    if (this.#stuck.has(id) === isStuck) return;
    if (isStuck) this.#stuck.add(id);
    else this.#stuck.delete(id);
    this.#parts.onChange(id);
  }
}
