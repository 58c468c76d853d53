/** Sends the verdict. Approving takes two deliberate taps, or Tab and then Enter as in the terminal. */
import { type Outcome, printable, printableLine } from "@cueloop/schema";
import { baseName, OUTCOME_WORDS, verdictWarnings } from "@cueloop/view-model/internal";
import {
  openDraft,
  shownOutcome,
  verdictContents,
  type VerdictMode,
  withNotice,
  withoutApproval,
} from "@cueloop/view-model/internal/screen";
import { Check } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Notice } from "../../ui/notice.tsx";
import { Sheet } from "../../ui/sheet.tsx";
import { TwoTapButton } from "../../ui/two-tap-button.tsx";
import { hasKeyboard, TextBox } from "../comments/text-box.tsx";
import { useReview } from "../review.ts";

export function VerdictSheet({ mode }: { mode: VerdictMode }) {
  const review = useReview();
  const { state } = review;
  const { thread, content, notice } = state;
  const { message } = thread;
  const { comments, hasNotes, sentence, draftsLeft } = verdictContents(state, mode, "changes_requested");
  const openedOn = useRef(message?.id);
  const confirm = useRef<HTMLButtonElement>(null);
  const isChosen = mode.chosen === "approved";
  useLayoutEffect(() => confirm.current?.focus(), [isChosen]);

  function send(outcome: Outcome | undefined) {
    review.run((now) => {
      const draft = now.mode.type === "verdict" ? openDraft(now) : undefined;
      if (!draft) return now;
      return outcome
        ? { state: now, effect: { type: "send-verdict", outcome, draft } }
        : withNotice(now, "Nothing was sent. Choose a verdict below.");
    });
  }
  const isBlocked = review.isBusy.value || state.connection === "deleted";
  const canApprove = !isBlocked && !thread.stale;
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Tab" || event.shiftKey || !canApprove) return;
    event.preventDefault();
    review.set((now) => ({ ...now, mode: { ...mode, chosen: "approved" } }));
  }

  const warnings = [
    ...verdictWarnings(thread, isChosen ? "approved" : undefined, content.scope),
    ...(draftsLeft ? [draftsLeft] : []),
  ];
  return (
    <Sheet
      title={message ? "Follow up" : "Finish your review"}
      class="verdict-sheet"
      onClose={() => review.closeTextBox()}
    >
      {message && !isBlocked && (
        <Notice tone={message.id === openedOn.current ? "accent" : "warning"}>
          {message.id === openedOn.current
            ? "This round has its verdict"
            : "A verdict has just been given elsewhere"}
          : {OUTCOME_WORDS[message.outcome]}. Choosing the other one takes it back.
        </Notice>
      )}
      {state.connection === "deleted" && (
        <Notice>This review was deleted. What you typed is kept in this browser.</Notice>
      )}
      <div class="carried">
        <h3>{sentence}</h3>
        {comments.length > 0 && (
          <ul tabIndex={0} aria-label="Comments that will be sent">
            {comments.map(({ place, preview }, index) => (
              <li key={index}>
                <code class="truncate" title={place && printableLine(place)}>
                  {printableLine(baseName(place ?? "the review"))}
                </code>
                <span class="truncate">{printableLine(preview)}</span>
              </li>
            ))}
          </ul>
        )}
      </div>
      <TextBox
        label="Summary"
        placeholder="Summary for the agent (optional)"
        autoFocus={hasKeyboard()}
        onEnter={() => send(shownOutcome(state, mode))}
        onKeyDown={onKeyDown}
      />
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}.
        </Notice>
      ))}
      {notice && (
        <Notice tone={notice.style === "error" ? "error" : "warning"}>{printable(notice.text)}</Notice>
      )}
      <footer>
        {isChosen ? (
          <button
            ref={confirm}
            class="button armed"
            onClick={() => send("approved")}
            onKeyDown={(event) => event.repeat && event.preventDefault()}
            onBlur={() => review.set(withoutApproval)}
          >
            Press Enter to approve
          </button>
        ) : (
          <TwoTapButton
            class="approve"
            disabled={!canApprove}
            subject={JSON.stringify([thread.contentId, message?.id, mode.editor.text])}
            confirmLabel={hasKeyboard() ? "Click again to approve" : "Tap again to approve"}
            onConfirm={() => send("approved")}
          >
            <Check />
            Approve
          </TwoTapButton>
        )}
        <button
          class={hasNotes || mode.editor.text ? "button primary" : "button"}
          disabled={isBlocked}
          onClick={() => send("changes_requested")}
        >
          Request changes
        </button>
      </footer>
    </Sheet>
  );
}
