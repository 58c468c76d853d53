/**
 * Types a prompt into an agent's terminal. In every agent tried, a paste and an Enter on a permission dialog approve the tool
 * call. So before each key the screen is read again, and must show the same process, idle, with only our text at its prompt.
 */
import { setTimeout as sleep } from "node:timers/promises";
import type { Reading } from "@cueloop/agents";
import { errorMessage, type Profile, type SendOutcome } from "@cueloop/schema";
import { typeable } from "@cueloop/schema/internal";
import { plainScreen } from "../screen-text.ts";
import { asPrompt, holds, isEndOf, isOnly, piecesOf, withoutMentions } from "./prompt-text.ts";

type Refusal = Extract<SendOutcome, { type: "refused" }>;

/** The reason why a host typed nothing, or undefined once it has typed. */
type InputResult = Promise<Refusal["reason"] | undefined>;

/** An agent's terminal as it is this instant. Its methods must type nothing if another program has taken it since. */
export interface TerminalSnapshot {
  instance: string;
  profile: Profile;
  hasProcess: boolean;
  reading: Reading;
  screen: string;
  cols: number;
  rows: number;
  /** Any count that rises whenever the host has seen a dialog give way to work or to the prompt. */
  dialogsClosed: number;
  /** When the agent last changed its own signal. */
  signalAt: number | undefined;
  /** Pastes each piece as a bracketed paste of its own. */
  paste(pieces: string[]): InputResult;
  press(key: string): InputResult;
  /** The keys that send a prompt, in the order to try them. */
  submitKeys(): Promise<string[]>;
}

/** Takes a fresh look at one terminal. This is all that a host has to provide. */
export type LookAtTerminal = () => Promise<TerminalSnapshot | Refusal>;

/** Longer than the moment after a paste in which Gemini CLI takes Enter for a line break. */
const LOOK_INTERVAL_MS = 80;
/** For the paste to show. A 200 KB paste has taken an agent 2.3 s. */
const PASTE_TIMEOUT_MS = 8_000;
/**
 * For the turn to start, over all Enters. OpenCode sets itself up at its first prompt, which is slow on a busy
 * machine. The two waits together stay under the 30 s that a client gives a call.
 */
const TURN_TIMEOUT_MS = 20_000;
/** When the text is still at the prompt after an Enter, the screen must stay unchanged this long before another. */
const RETRY_AFTER_MS = 700;
const MAX_ENTERS = 3;

const REFUSALS: Record<Refusal["reason"], string> = {
  "empty-text": "There is no text to send.",
  "unsafe-text": "The agent would run this text as a command. Start it with a word.",
  "not-found": "No agent is known in that pane.",
  gone: "The agent has exited, or its terminal has closed.",
  "other-agent": "Another agent is in that pane now.",
  "hidden-process": "The agent's process cannot be seen, as behind ssh, so it is not safe to type there.",
  running: "The agent is in the middle of a turn.",
  dialog: "The agent is waiting for an answer to a dialog.",
  draft: "There is unsent text at the agent's prompt.",
  unreadable: "The agent's prompt is not on screen.",
  "copy-mode": "Someone is scrolling in that pane.",
  "input-off": "Input to that pane is switched off.",
  sending: "Other text is being sent to that agent.",
  "tmux-unavailable": "tmux did not answer.",
};

export const refused = (reason: Refusal["reason"]): Refusal => ({
  type: "refused",
  reason,
  message: REFUSALS[reason],
});

const uncheckedMessage = ({ kind, label }: Profile) =>
  `cueloop cannot tell when ${label} is between turns, so it does not type there. If its profile reads your agent right, set agents.${kind}.unchecked = false.`;

function typingObstacle({ reading, hasProcess }: TerminalSnapshot): Refusal["reason"] | undefined {
  if (reading.reason === "exited") return "gone";
  if (reading.state === "needs-input") return "dialog";
  if (reading.state === "running") return "running";
  if (reading.state === "unknown" || reading.composer.type === "absent") return "unreadable";
  if (reading.composer.type === "draft") return "draft";
  return hasProcess ? undefined : "hidden-process";
}

export interface SendOptions {
  /** Only this run of the agent may get the text. */
  instance?: string;
  /** Called once every check has passed. If it throws, nothing is typed. */
  beforePaste?: () => void;
  /** The text quotes other people, so an `@name` in it must not make the agent attach a file. */
  literal?: boolean;
}

export async function sendPrompt(
  look: LookAtTerminal,
  text: string,
  { instance, beforePaste, literal }: SendOptions,
): Promise<SendOutcome> {
  const clean = typeable(text);
  if (clean.trim() === "") return refused("empty-text");
  const start = await look();
  if ("type" in start) return start;
  if (instance !== undefined && instance !== start.instance) return refused("other-agent");
  const blocked = typingObstacle(start);
  if (blocked === "unreadable" && start.profile.unchecked)
    return { ...refused(blocked), message: uncheckedMessage(start.profile) };
  if (blocked) return refused(blocked);
  if (start.reading.signedOut)
    return { ...refused("dialog"), message: "The agent is waiting for you to sign in." };
  const prompt = asPrompt(start.profile, literal ? withoutMentions(start.profile, clean) : clean);
  if (prompt === undefined) return refused("unsafe-text");

  beforePaste?.();
  const pasted = new PastedPrompt(look, start, prompt);
  try {
    const refusal = await start.paste(piecesOf(start.profile, prompt));
    return refusal ? refused(refusal) : await pasted.submit();
  } catch (error) {
    return pasted.unconfirmed(error);
  }
}

export interface FindOptions extends Pick<SendOptions, "literal"> {
  instance: string;
  /** A word that occurs only in this text, such as its Message's id. */
  mark: string;
  /** If the text is still at the prompt, whole and alone, press Enter. */
  finish: boolean;
}

/** Looks for a text whose sending was cut short. Returns undefined when the screen does not tell. */
export async function findSent(
  look: LookAtTerminal,
  text: string,
  options: FindOptions,
): Promise<SendOutcome | undefined> {
  const now = await look();
  if ("type" in now || now.instance !== options.instance) return undefined;
  const { state, composer } = now.reading;
  const draft = composer.type === "draft" ? composer.text : "";
  if (
    composer.type !== "absent" &&
    holds(plainScreen(now.screen), options.mark) &&
    !holds(draft, options.mark)
  ) {
    return { type: "sent" };
  }
  const clean = typeable(text);
  const prompt = asPrompt(now.profile, options.literal ? withoutMentions(now.profile, clean) : clean);
  if (!options.finish || state !== "done" || prompt === undefined || !isEndOf(prompt, draft))
    return undefined;
  const pasted = new PastedPrompt(look, now, prompt);
  return pasted.submit().catch((error: unknown) => pasted.unconfirmed(error));
}

/** Submits a prompt that is known to have been pasted, for a sender that has gone. It types nothing else. */
export async function finishPrompt(look: LookAtTerminal, prompt: string): Promise<SendOutcome> {
  const now = await look();
  if ("type" in now) return now;
  const pasted = new PastedPrompt(look, now, prompt);
  return pasted.submit().catch((error: unknown) => pasted.unconfirmed(error));
}

/** Submits a text that has been pasted. Its methods throw to say why the text could not be confirmed as sent. */
class PastedPrompt {
  enters = 0;
  readonly #look: LookAtTerminal;
  readonly #start: TerminalSnapshot;
  readonly #prompt: string;

  constructor(look: LookAtTerminal, start: TerminalSnapshot, prompt: string) {
    this.#look = look;
    this.#start = start;
    this.#prompt = prompt;
  }

  async submit(): Promise<SendOutcome> {
    const keys = await this.#start.submitKeys();
    let drafted: TerminalSnapshot | undefined = await this.#awaitDraft();
    const deadline = performance.now() + TURN_TIMEOUT_MS;
    while (drafted) {
      if (this.enters === MAX_ENTERS)
        throw new Error("The text is at the agent's prompt, but Enter does not send it.");
      const key = keys[this.enters++] ?? keys.at(-1) ?? "\r";
      const refusal = await drafted.press(key);
      if (refusal) {
        this.enters--;
        throw new Error(REFUSALS[refusal]);
      }
      drafted = await this.#awaitTurn(drafted, deadline);
    }
    return { type: "sent" };
  }

  unconfirmed(error: unknown): SendOutcome {
    return { type: "unconfirmed", pressedEnter: this.enters > 0, message: errorMessage(error) };
  }

  async #awaitDraft(): Promise<TerminalSnapshot> {
    let previous: string | undefined;
    for await (const now of this.#looks(performance.now() + PASTE_TIMEOUT_MS)) {
      const { state, composer } = now.reading;
      if (state === "needs-input")
        throw new Error("A dialog opened after the paste, so Enter was not pressed.");
      const draft = state === "done" && composer.type === "draft" ? composer.text : undefined;
      if (draft !== undefined && draft === previous) return this.#checked(now, draft);
      previous = draft;
    }
    throw new Error("The text did not show at an idle prompt, so Enter was not pressed.");
  }

  /** Returns undefined once the turn has started, or the latest look if the agent took Enter for something else. */
  async #awaitTurn(drafted: TerminalSnapshot, deadline: number): Promise<TerminalSnapshot | undefined> {
    let still = { screen: drafted.screen, since: Infinity };
    let taken = false;
    for await (const now of this.#looks(deadline)) {
      const { state, reason, composer } = now.reading;
      if (state === "running" || state === "needs-input") return undefined;
      taken = composer.type === "empty" && now.screen !== this.#start.screen;
      // A short turn is over before any look. A first one can start seconds after its prompt was taken.
      if (taken && state === "done" && reason !== "no-turn-yet") return undefined;
      // Until the screen changes, the last Enter may be unread, and another could land on a dialog.
      if (now.screen !== still.screen) still = { screen: now.screen, since: performance.now() };
      if (composer.type === "draft" && performance.now() - still.since > RETRY_AFTER_MS) {
        return this.#checked(now, composer.text);
      }
    }
    if (taken) return undefined;
    throw new Error("Enter was pressed, but no turn was seen to start.");
  }

  #checked(now: TerminalSnapshot, draft: string): TerminalSnapshot {
    if (isOnly(this.#prompt, draft)) return now;
    throw new Error("Other text joined ours at the agent's prompt, so it was left unsent.");
  }

  async *#looks(deadline: number): AsyncGenerator<TerminalSnapshot> {
    while (performance.now() < deadline) {
      await sleep(LOOK_INTERVAL_MS);
      const now = await this.#look();
      if ("type" in now) throw new Error(now.message);
      if (now.instance !== this.#start.instance || now.reading.reason === "exited")
        throw new Error(REFUSALS.gone);
      yield now;
    }
  }
}
