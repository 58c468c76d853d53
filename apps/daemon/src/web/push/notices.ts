/** Pushes a notification for each agent that needs the person, and withdraws it once that is no longer so. */
import { settingsReader } from "@cueloop/config/settings";
import type { DaemonEvent } from "@cueloop/protocol";
import { type AgentState, errorMessage, printableLine, type ThreadSummary } from "@cueloop/schema";
import type { Log } from "../../log.ts";
import { bodyOf, type Notice, titleOf } from "../../notifications/channels.ts";
import { hashOf } from "../secrets.ts";
import type { Pushed, WebState } from "../web-state.ts";
import type { PushSender } from "./sender.ts";

/** A new daemon has found every agent by this time, so one that it does not list has gone. */
const FIND_AGENTS_MS = 15_000;
/** A message may have 4,096 bytes, and a topic 32 characters. */
const MAX_TEXT_CHARS = 200;
const TAG_CHARS = 32;

/** Each returns `unknown` while the link to its machine is down, and undefined for what does not exist. */
export interface Lookup {
  agentState(id: string): AgentState | undefined;
  thread(id: string): ThreadSummary | "unknown" | undefined;
}

type Subject = Pick<Pushed, "page" | "id">;

const tagOf = ({ page, id }: Subject) => hashOf(`${page} ${id}`).slice(0, TAG_CHARS);

export class PushNotices {
  readonly #state: WebState;
  readonly #sender: PushSender;
  readonly #lookup: Lookup;
  readonly #log: Log;
  readonly #settings = settingsReader();
  #hasFoundAgents = false;
  readonly #foundTimer = setTimeout(() => {
    this.#hasFoundAgents = true;
    this.hear({ event: "agents.changed" });
  }, FIND_AGENTS_MS).unref();

  constructor(state: WebState, sender: PushSender, lookup: Lookup, log: Log) {
    this.#state = state;
    this.#sender = sender;
    this.#lookup = lookup;
    this.#log = log;
  }

  /** Takes what the Notifier tells the person. */
  tell(notices: Notice[]): void {
    this.#ifSubscribed(() => {
      // A notice with no host stands for a review on another machine, which `hear` deals with.
      for (const notice of notices.filter(({ host }) => host !== "")) {
        const { id, state } = notice.agent;
        if (this.#isWanted(state))
          this.#push({ page: "agent", id, about: state }, titleOf(notice), bodyOf(notice));
      }
      this.#withdrawAnswered();
    });
  }

  hear({ event, sessionId }: DaemonEvent): void {
    this.#ifSubscribed(() => {
      this.#withdrawAnswered();
      if (sessionId !== undefined && event !== "session.updated") this.#pushIfAwaited(sessionId);
    });
  }

  close(): void {
    clearTimeout(this.#foundTimer);
  }

  /** A notification that fails must not disturb the change that caused it. */
  #ifSubscribed(act: () => void): void {
    try {
      const { isOn, devices } = this.#state.get();
      if (isOn && devices.some(({ push }) => push)) act();
    } catch (error) {
      this.#log(`web: ${errorMessage(error)}`);
    }
  }

  #isWanted(state: AgentState): boolean {
    return this.#settings().settings.notifications.on.some((wanted) => wanted === state);
  }

  /** An agent that waits for a verdict looks busy, but it is blocked all the same. */
  #pushIfAwaited(id: string): void {
    const thread = this.#lookup.thread(id);
    if (typeof thread !== "object" || !thread.awaited || thread.message) return;
    if (this.#state.get().pushed.some((pushed) => pushed.id === id) || !this.#isWanted("needs-input")) return;
    const about = String(thread.revision);
    this.#push({ page: "review", id, about }, "A review waits for your verdict", printableLine(thread.title));
  }

  #push(subject: Omit<Pushed, "devices">, title: string, body: string): void {
    const { page, id } = subject;
    const { pushed, devices: all } = this.#state.get();
    const devices = all.filter(({ push }) => push).map((device) => device.id);
    this.#state.update({ pushed: [...pushed.filter((other) => other.id !== id), { ...subject, devices }] });
    const texts = { title: title.slice(0, MAX_TEXT_CHARS), body: body.slice(0, MAX_TEXT_CHARS) };
    for (const device of devices)
      this.#sender.send(device, { type: "notice", tag: tagOf(subject), ...texts, page, id });
  }

  #withdrawAnswered(): void {
    const { pushed } = this.#state.get();
    const answered = pushed.filter((one) => this.#isAnswered(one));
    if (answered.length === 0) return;
    this.#state.update({ pushed: pushed.filter((one) => !answered.includes(one)) });
    for (const one of answered) {
      const message = { type: "withdraw", tag: tagOf(one), title: "This no longer needs you" } as const;
      for (const device of one.devices) this.#sender.send(device, message);
    }
  }

  #isAnswered({ page, id, about }: Pushed): boolean {
    if (page === "agent") {
      const state = this.#lookup.agentState(id);
      return state === undefined ? this.#hasFoundAgents : state !== "unknown" && state !== about;
    }
    const thread = this.#lookup.thread(id);
    return thread !== "unknown" && (!thread || Boolean(thread.message) || String(thread.revision) !== about);
  }
}
