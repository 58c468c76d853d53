/** One open review. The view model decides what each action does; this holds its state and runs its effects in order. */
import { CueloopError, type Draft } from "@cueloop/schema";
import {
  ACTIONS,
  connectReview,
  editorWith,
  loaderFor,
  openDraft,
  openReviewState,
  relayout,
  type ReviewAction,
  type ReviewConnection,
  type ReviewEffect,
  type ReviewScreen,
  type ReviewState,
  type ReviewStep,
  type Section,
  stopWriting,
  type WriteRequest,
} from "@cueloop/view-model/internal/screen";
import { type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { daemon } from "../connection/index.ts";
import { goBack } from "../router.ts";
import { errorText } from "../ui/notice.tsx";
import { LocalDrafts } from "./local-drafts.ts";
import { Scroller } from "./rows/scroller.ts";
import { browserViewport, windowSize } from "./viewport.ts";

export type Action = (state: ReviewState) => ReviewState | ReviewStep;

/** The sheets that the view model's modes do not cover. */
export type OpenSheet =
  | { type: "checks" | "delivery" | "options" | "files" }
  | { type: "edit-text"; text: string; take: (edited: string) => Promise<void> };

const OFFLINE = "The daemon is out of reach, so nothing was sent.";

export class Review implements ReviewScreen {
  readonly current: Signal<ReviewState>;
  readonly sheet = signal<OpenSheet>();
  /** True from a tap or click on a line until the next key. The line's actions show meanwhile. */
  readonly isPointing = signal(false);
  /** True while the daemon is carrying an effect out. */
  readonly isBusy = signal(false);
  readonly localDrafts: LocalDrafts;
  readonly scroller: Scroller;
  readonly #connection: ReviewConnection;
  #waiting: Action[] = [];
  #effect: ReviewEffect | undefined;

  static async open(id: string): Promise<Review> {
    const loader = loaderFor(daemon, id);
    const localDrafts = new LocalDrafts(id);
    const [settings] = await Promise.all([
      daemon.call("web.reviewSettings", { threadId: id }),
      daemon.call("session.watch", { id }),
      localDrafts.sendAll(),
    ]);
    const scroller = new Scroller();
    const screen = { size: windowSize(), viewport: browserViewport(scroller) };
    return new Review(openReviewState(await loader.load(), { settings, warnings: [] }, screen), {
      loader,
      localDrafts,
      scroller,
    });
  }

  private constructor(
    state: ReviewState,
    parts: { loader: ReturnType<typeof loaderFor>; localDrafts: LocalDrafts; scroller: Scroller },
  ) {
    this.current = signal(state);
    this.localDrafts = parts.localDrafts;
    this.scroller = parts.scroller;
    // A review opens at its top, where the notes about the round are.
    this.scroller.wanted = undefined;
    this.#connection = connectReview(daemon, parts.loader, this);
  }

  /** Reading this in a component draws that component again when the state changes. */
  get state(): ReviewState {
    return this.current.value;
  }

  set(change: (state: ReviewState) => ReviewState): void {
    const before = this.current.peek();
    const next = change({ ...before, top: this.scroller.readTop() });
    this.scroller.setTop(next.top);
    // Another round or turn of a diff opens at its top too, however far down its first line is.
    if (next.content.isDiff && next.top.position === 0 && next.content.scope !== before.content.scope)
      this.scroller.wanted = undefined;
    this.current.value = next;
    if (next.content.scope !== before.content.scope) this.isPointing.value = false;
    const typed = openDraft(next);
    if (next.connection !== before.connection) this.#onConnection(next);
    if (typed && (next.mode !== before.mode || next.connection === "deleted")) this.localDrafts.keep(typed);
    this.#connection.observe();
  }

  /** Runs actions after those that are waiting. An open text box is first closed, and its text kept as a draft. */
  act(...actions: (Action | ReviewAction)[]): void {
    this.run(keepDraft, ...actions.map((action) => (typeof action === "string" ? ACTIONS[action] : action)));
  }

  /** Runs actions after those that are waiting. When one fails, the rest are dropped. */
  run(...actions: Action[]): void {
    this.#waiting.push(...actions);
    void this.#work();
  }

  /** Closes the open text box, and keeps its text as a draft. It does not wait for a call that is under way. */
  closeTextBox(): void {
    const draft = openDraft(this.current.peek());
    if (draft && this.#effect) this.#keepHere(draft);
    else this.run(keepDraft);
  }

  /** Takes what the person has typed into the open text box. */
  type(text: string): void {
    this.set((state) =>
      "editor" in state.mode ? { ...state, mode: { ...state.mode, editor: editorWith(text) } } : state,
    );
  }

  fetchCommentedLines(sections: Section[]): void {
    this.#connection.fetchCommentedLines(sections);
  }

  close(): void {
    // A draft that the daemon does not take stays in this browser, and is sent when the review next opens.
    this.#connection.close().catch(() => {});
  }

  fail(error: unknown): void {
    // An error stays on the page until it is closed, and one about a lost connection would outlast its cause.
    this.set((state) => ({
      ...state,
      notice: { text: errorText(error), style: state.connection === "lost" ? "warning" : "error" },
    }));
  }

  leave(): void {
    goBack();
  }

  storeDraft(draft: Draft): Promise<void> {
    return this.localDrafts.send(draft);
  }

  async showDelivery(): Promise<void> {
    this.sheet.value = { type: "delivery" };
  }

  async showChecks(): Promise<void> {
    this.sheet.value = { type: "checks" };
  }

  async editText({ text }: { text: string }, take: (edited: string) => Promise<void>): Promise<void> {
    this.sheet.value = { type: "edit-text", text, take };
  }

  confirmWrite(request: WriteRequest): Promise<never> {
    const subject = request.kind === "apply" ? request.id : request.agent;
    const hint = `Use this key in the terminal's review, or see: cueloop ${request.kind} ${subject} --dry-run`;
    return Promise.reject(
      new CueloopError("forbidden", "A browser cannot write to the work tree.", { hint }),
    );
  }

  async #work(): Promise<void> {
    for (let action; !this.#effect && (action = this.#waiting.shift());) {
      let effect: ReviewEffect | undefined;
      try {
        this.set((state) => {
          const next = action({ ...state, notice: undefined });
          effect = "state" in next ? next.effect : undefined;
          return "state" in next ? next.state : next;
        });
        if (effect) await this.#perform(effect);
      } catch (error) {
        this.#waiting = [];
        this.fail(error);
      }
    }
  }

  async #perform(effect: ReviewEffect): Promise<void> {
    const { connection } = this.current.peek();
    if (connection !== "connected" && effect.type === "keep-draft") return this.#keepHere(effect.draft);
    if (connection === "lost" && effect.type !== "quit") throw new Error(OFFLINE);
    this.#effect = effect;
    this.isBusy.value = true;
    try {
      await this.#connection.perform(effect);
    } catch (error) {
      if (effect.type === "keep-draft") this.#keepHere(effect.draft);
      throw error;
    } finally {
      if (this.#effect === effect) this.#stopWaiting();
    }
  }

  #stopWaiting(): void {
    this.#effect = undefined;
    this.isBusy.value = false;
  }

  /** Shows a draft that the daemon cannot be given now. */
  #keepHere(draft: Draft): void {
    this.localDrafts.keep(draft);
    this.set((state) => {
      const others = state.thread.drafts.filter(({ key }) => key !== draft.key);
      return relayout(stopWriting(state), {
        thread: { ...state.thread, drafts: draft.body ? [...others, draft] : others },
      });
    });
  }

  #onConnection({ connection, thread }: ReviewState): void {
    if (connection === "connected") return void this.localDrafts.sendAll();
    // A call that is under way may wait long for a connection, and reading must not wait with it.
    this.#waiting = [];
    this.#stopWaiting();
    if (connection !== "deleted") return;
    for (const draft of thread.drafts)
      if (this.localDrafts.bodyOf(draft.key) === undefined) this.localDrafts.keep(draft);
  }
}

/** Closes the open text box, if there is one, and keeps its text as a draft. */
export const keepDraft: Action = (state) => {
  const draft = openDraft(state);
  return draft ? { state, effect: { type: "keep-draft", draft } } : state;
};

export const ReviewContext = createContext<Review | undefined>(undefined);

export function useReview(): Review {
  const review = useContext(ReviewContext);
  if (!review) throw new Error("This component must be inside a review's page.");
  return review;
}
