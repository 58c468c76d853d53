/** Follows an agent's dialog. Another dialog never takes the place of the one that is shown unless the person asks for it. */
import { errorCode } from "@cueloop/schema";
import type { Dialog } from "@cueloop/schema/internal";
import { DIALOG_REFRESH_MS, readDialog, sendAnswer } from "@cueloop/view-model/internal";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { daemon } from "../connection/index.ts";
import { errorText, showToast } from "../ui/notice.tsx";
import { usePolling } from "./use-polling.ts";

interface DialogState {
  /** The dialog that the person has been shown. */
  shown: Dialog | null;
  /** The dialog that the agent has open now. */
  open: Dialog | null;
  isAnswering?: boolean;
  /** The dialog that was shown when the connection was last lost. A new daemon gives it another id. */
  interruptedId?: string;
  /** Why the last answer was not taken. */
  failure?: string;
}

export type FollowedDialog = ReturnType<typeof useDialog>;

const wordsOf = (dialog: Dialog | null) => JSON.stringify([dialog?.question, dialog?.options]);

function isStillShown({ shown, interruptedId }: DialogState, open: Dialog | null): boolean {
  return open?.id === shown?.id || (shown?.id === interruptedId && wordsOf(open) === wordsOf(shown));
}

export function useDialog(agent: string, isBlocked: boolean) {
  const state = useSignal<DialogState>({ shown: null, open: null });
  const readFailure = useSignal<string>();
  const show = (dialog: Dialog | null) => (state.value = { shown: dialog, open: dialog });

  async function look(): Promise<void> {
    const before = state.peek();
    if (before.isAnswering || (!isBlocked && !before.open && !readFailure.peek())) return;
    try {
      const open = await readDialog(daemon, agent);
      readFailure.value = undefined;
      // An answer that was given meanwhile knows better.
      if (state.peek() !== before) return;
      if (!before.shown || isStillShown(before, open)) state.value = { ...before, shown: open, open };
      else state.value = { ...before, open };
    } catch (error) {
      const isTold = errorCode(error) === "disconnected" || errorCode(error) === "unsupported";
      if (isTold || state.peek() !== before) return;
      state.value = { ...before, open: null };
      readFailure.value = errorText(error);
    }
  }
  useEffect(
    () =>
      daemon.onDisconnect(() => (state.value = { ...state.peek(), interruptedId: state.peek().shown?.id })),
    [],
  );
  usePolling(look, DIALOG_REFRESH_MS, [isBlocked]);

  /** Resolves to whether the agent took the answer. */
  async function answer(options: string[], text?: string): Promise<boolean> {
    const { shown, open, isAnswering } = state.peek();
    if (!shown || shown.id !== open?.id || isAnswering) return false;
    state.value = { shown, open, isAnswering: true };
    try {
      const { next, error } = await sendAnswer(daemon, { agent, dialog: shown.id, options, text });
      if (error) {
        state.value = { shown, open: next, failure: errorText(error) };
        return false;
      }
      show(next);
      showToast(
        `You answered "${text ?? options.join(", ")}".${next ? " This is the next dialog." : ""}`,
        "added",
      );
      return true;
    } catch (error) {
      state.value = { shown, open, failure: errorText(error) };
      return false;
    }
  }

  const failure = readFailure.value ?? state.value.failure;
  return { ...state.value, failure, answer, showOpen: () => show(state.peek().open) };
}
