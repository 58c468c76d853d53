/** Types prompts and answers into one wrapped terminal, and tells the wrap when the person's keys may pass again. */
import { setTimeout as sleep } from "node:timers/promises";
import { type LookAtTerminal, refused, type TerminalSnapshot } from "@cueloop/agent-terminal/internal";
import type { WrapInput } from "@cueloop/protocol/internal";
import type { SendOutcome } from "@cueloop/schema";
import type { WrappedTerminal } from "./wrapped-terminal.ts";

/** A person counts as typing for a second after a key, so this outlasts a single one. */
const AWAIT_PAUSE_MS = 1300;
const RETRY_MS = 100;
/** An answer has no end that the host is told of. It is over when the looks that follow each of its keys stop. */
const ANSWER_OVER_MS = 400;
/** Someone else may keep reading the dialog, so the person's keys never wait longer than this after a key of ours. */
const MAX_ANSWER_HOLD_MS = 3000;

const PERSON_IS_TYPING = { ...refused("draft"), message: "Someone is typing in the agent's terminal." };
const NO_ANSWER = {
  ...refused("unreadable"),
  message: "The agent is suspended, or its terminal is not responding.",
};

export class WrapTyping {
  readonly #terminal: WrappedTerminal;
  #isSending = false;
  #answer: { keyAt: number; timer: NodeJS.Timeout } | undefined;

  constructor(terminal: WrappedTerminal) {
    this.#terminal = terminal;
  }

  /** Runs the sending of one prompt. The person's keys wait from its paste until it is over. */
  async withPrompt<T>(id: string, use: (look: LookAtTerminal) => Promise<T>): Promise<T | SendOutcome> {
    if (this.#isSending) return refused("sending");
    this.#release();
    this.#isSending = true;
    try {
      return await use(async () => {
        const now = await this.#snapshot(id, true);
        return "type" in now || !now.isPersonTyping ? now : PERSON_IS_TYPING;
      });
    } finally {
      this.#isSending = false;
      this.#release();
    }
  }

  async lookForDialog(id: string): ReturnType<LookAtTerminal> {
    const now = await this.#snapshot(id, false);
    const answer = this.#answer;
    const isOpen = !("type" in now) && !["done", "running"].includes(now.reading.state);
    if (answer && isOpen && performance.now() - answer.keyAt < MAX_ANSWER_HOLD_MS) answer.timer.refresh();
    else if (answer) this.#release();
    return now;
  }

  async #snapshot(id: string, isPrompt: boolean) {
    const terminal = this.#terminal;
    const deadline = performance.now() + AWAIT_PAUSE_MS;
    let view = await terminal.look();
    while (view?.isPersonTyping && performance.now() < deadline)
      view = await sleep(RETRY_MS).then(() => terminal.look());
    const { watch, settings } = terminal;
    const agent = watch?.agent;
    const profile = settings?.profiles.find(({ kind }) => kind === agent?.kind);
    if (terminal.agent?.id !== id || terminal.link.isClosed) return refused("gone");
    if (!view) return NO_ANSWER;
    if (!watch || !agent?.process || !profile) return refused("gone");
    const { screen, cols, rows, stamp, isPersonTyping } = view;
    const agentPid = agent.process.pid;
    const type = (input: Pick<WrapInput, "paste" | "key" | "prompt">) =>
      isPrompt
        ? terminal.link.type({ ...input, agentPid, stamp })
        : this.#typeAnswer({ ...input, agentPid, stamp });
    const snapshot: TerminalSnapshot = {
      instance: id,
      profile,
      hasProcess: true,
      reading: agent.reading,
      screen,
      cols,
      rows,
      ...watch.dialogMarks,
      async paste(paste) {
        if (!isPrompt) return type({ paste });
        return type({
          paste,
          prompt: { kind: agent.kind, text: paste.join(""), submitKeys: await watch.submitKeys() },
        });
      },
      press: (key) => type({ key }),
      submitKeys: () => watch.submitKeys(),
    };
    return { ...snapshot, isPersonTyping };
  }

  async #typeAnswer(input: WrapInput) {
    if (this.#isSending) return "sending" as const;
    clearTimeout(this.#answer?.timer);
    this.#answer = {
      keyAt: performance.now(),
      timer: setTimeout(() => this.#release(), ANSWER_OVER_MS).unref(),
    };
    return this.#terminal.link.type(input);
  }

  #release(): void {
    clearTimeout(this.#answer?.timer);
    this.#answer = undefined;
    this.#terminal.link.release();
  }
}
