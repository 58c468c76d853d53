/**
 * Names the dialogs of one agent, and answers them. An id is random and is kept only in memory, so it is good for one
 * answer to one dialog, and for none after a restart.
 */
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { AnswerOutcome, Dialog } from "@cueloop/schema/internal";
import { plainScreen } from "../screen-text.ts";
import { AnswerKeys, type Pace } from "./answer-keys.ts";
import { type Answer, choiceOf, isOffered, takesText } from "./choice.ts";
import {
  type DialogSnapshot,
  isAnswerable,
  isResized,
  isSameDialog,
  isUnchanged,
  type LookForDialog,
  seeDialog,
  type SeenDialog,
} from "./seen-dialog.ts";

interface NamedDialog {
  id: string;
  latest: SeenDialog;
  /** The last look at the previous size. It counts for a while, since `latest` may be of a screen not yet drawn again. */
  beforeResize?: { dialog: SeenDialog; until: number };
  /** For each option, every label that it has been shown with. */
  labels: string[][];
}

type Sighting =
  | { type: "none" }
  | { type: "unreadable"; terminal: DialogSnapshot }
  | { type: "named"; named: NamedDialog };

const PACE: Pace = { lookMs: 80, keyMs: 8000, openMs: 600 };
/** A screen that cannot be read may be half drawn, so it gets this many looks. */
const MAX_LOOKS = 4;
/** The conversation above a new dialog may still be changing, and after a resize the agent has to draw again. */
const MAX_LOOKS_WHILE_DRAWING = 25;
/** A busy agent can take this long to draw itself at a new size. */
const REDRAW_MS = 5000;
/** The id of every dialog that can be answered only in its own terminal. */
const UNREADABLE_ID = "unreadable";

const refusal = (reason: "not-open" | "unreadable" | "bad-answer", message: string): AnswerOutcome => ({
  type: "refused",
  reason,
  message,
});
const NOT_OPEN = refusal("not-open", "That dialog is no longer open.");
const UNREADABLE = refusal(
  "unreadable",
  "The dialog on the screen cannot be read with certainty, or someone is typing in it.",
);

export class AgentDialogs {
  readonly #look: LookForDialog;
  readonly #pace: Pace;
  #named: NamedDialog | undefined;
  /** A dialog whose last key has shown no effect. The agent may yet read that key, which would shift any further ones. */
  #behindKey: SeenDialog | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(look: LookForDialog, pace = PACE) {
    this.#look = look;
    this.#pace = pace;
  }

  /** Resolves to undefined when no dialog is open. */
  read(): Promise<Dialog | undefined> {
    return this.#inTurn(async () => {
      const sighting = await this.#sight();
      if (sighting.type === "none") return undefined;
      return sighting.type === "named" ? describe(sighting.named) : describeScreen(sighting.terminal);
    });
  }

  /** `beforeKeys` is called once every check has passed. */
  answer(id: string, answer: Answer, beforeKeys?: (dialog: Dialog) => void): Promise<AnswerOutcome> {
    return this.#inTurn(async () => {
      const named = this.#named;
      if (named?.id !== id) return id === UNREADABLE_ID ? UNREADABLE : NOT_OPEN;
      const sighting = await this.#sight();
      if (sighting.type === "unreadable") return UNREADABLE;
      if (sighting.type === "none" || sighting.named !== named) return NOT_OPEN;
      const choice = choiceOf(named.latest, named.labels, answer);
      if (choice.type === "invalid") return refusal("bad-answer", choice.message);
      beforeKeys?.(describe(named));
      const keys = new AnswerKeys(this.#look, named.latest, this.#pace);
      const outcome = await keys.send(choice);
      if (outcome.type === "unconfirmed") this.#behindKey = keys.dialog;
      if (outcome.type !== "refused") this.#named = undefined;
      return outcome;
    });
  }

  /** Calls run one after another, so the first answer wins, and nobody reads a dialog that is half answered. */
  #inTurn<T>(run: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(run);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** A new dialog gets its id once it has stayed the same for a moment. */
  async #sight(): Promise<Sighting> {
    let steady: { dialog: SeenDialog; since: number } | undefined;
    for (let looks = 1; ; looks++) {
      const terminal = await this.#look();
      if ("type" in terminal && terminal.reason !== "gone") throw new Error(terminal.message);
      if ("type" in terminal) return { type: "none" };
      const named = this.#named;
      const parsed = seeDialog(terminal);
      if (parsed && this.#behindKey && !isUnchanged(this.#behindKey, parsed)) this.#behindKey = undefined;
      const dialog = parsed && isAnswerable(parsed) && !this.#behindKey ? parsed : undefined;
      if (named && dialog && follow(named, dialog)) return { type: "named", named };
      const isRedrawing =
        named && isResized(named.latest.terminal, terminal) && looks < MAX_LOOKS_WHILE_DRAWING;
      if (!isRedrawing && terminal.reading.state !== "needs-input") {
        // A screen that says nothing may still be waiting to be drawn.
        if (terminal.reading.state !== "unknown") this.#named = undefined;
        return { type: "none" };
      }
      const isSteady = dialog && steady && isSameDialog(steady.dialog, dialog);
      if (!isSteady) steady = dialog && { dialog, since: performance.now() };
      else if (!isRedrawing && performance.now() - (steady?.since ?? 0) >= this.#pace.openMs)
        return this.#name(dialog);
      // Just after a key, Claude Code says that it waits for permission a moment before it draws the dialog.
      const mayBeComing = !parsed && terminal.profile.dialogs && terminal.reading.reason === "permission";
      const maxLooks = steady || mayBeComing ? MAX_LOOKS_WHILE_DRAWING : MAX_LOOKS;
      if (!isRedrawing && !isSteady && looks >= maxLooks) return { type: "unreadable", terminal };
      await sleep(this.#pace.lookMs);
    }
  }

  #name(dialog: SeenDialog): Sighting {
    const id = `dlg_${randomBytes(6).toString("hex")}`;
    this.#named = {
      id,
      latest: dialog,
      labels: dialog.options.map(({ label }) => [label]),
    };
    return { type: "named", named: this.#named };
  }
}

/** Brings a named dialog up to date with a look, and returns false if the look is of another dialog. */
function follow(named: NamedDialog, dialog: SeenDialog): boolean {
  const { latest, beforeResize } = named;
  const now = performance.now();
  const earlier = beforeResize && now < beforeResize.until ? [beforeResize.dialog] : [];
  if (![latest, ...earlier].some((known) => isSameDialog(known, dialog))) return false;
  if (isResized(latest.terminal, dialog.terminal))
    named.beforeResize = { dialog: latest, until: now + REDRAW_MS };
  named.latest = dialog;
  named.labels = dialog.options.map(({ label }, at) => [...new Set([...(named.labels[at] ?? []), label])]);
  return true;
}

function describe({ id, latest }: NamedDialog): Dialog {
  const { reason, question, isCut } = latest;
  const options = latest.options
    .filter((option) => isOffered(latest, option))
    .map(({ label, description, ticked, takesText: isText }) => ({
      label,
      // Under such an option, agents name keys of their own.
      description: isText ? undefined : description,
      ticked,
      takesText: isText || undefined,
    }));
  return { id, reason, question, options, takesText: takesText(latest), isCut };
}

function describeScreen({ screen, reading }: DialogSnapshot): Dialog {
  const question = plainScreen(screen)
    .replace(/ +$/gm, "")
    .replace(/\n{3,}/g, "\n\n")
    .replace(/^\n+|\n+$/g, "");
  return {
    id: UNREADABLE_ID,
    reason: reading.reason ?? "other",
    question,
    options: [],
    takesText: false,
    isCut: false,
  };
}
