/** Says where a Thread's feedback goes, and offers the ways to get it there. */
import { printable, printableLine } from "@cueloop/schema";
import { agentName, deliveryStatus } from "@cueloop/view-model/internal";
import { deliveryQuestion, markArrived } from "@cueloop/view-model/internal/screen";
import { useSignal } from "@preact/signals";
import { daemon } from "../../connection/index.ts";
import { errorText, Notice } from "../../ui/notice.tsx";
import { Sheet } from "../../ui/sheet.tsx";
import { TwoTapButton } from "../../ui/two-tap-button.tsx";
import { useReview } from "../review.ts";

export function DeliverySheet({ onClose }: { onClose: () => void }) {
  const { thread } = useReview().state;
  const { id: threadId, message, agent, delivered, awaited } = thread;
  const result = useSignal<{ text: string; tone: "added" | "error" }>();
  const report = (work: Promise<unknown>, text: string) =>
    void work.then(
      () => (result.value = { text, tone: "added" }),
      (error: unknown) => (result.value = { text: errorText(error), tone: "error" }),
    );
  function copy() {
    const feedback = daemon
      .call("delivery.handOver", { threadId, messageId: message?.id, route: "clipboard" })
      .then(({ text = "" }) => new Blob([text], { type: "text/plain" }));
    // Safari takes a write only during the tap itself, so the clipboard is given the promise of the text.
    const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": feedback })]);
    return Promise.all([feedback, write()]);
  }
  const status = message && deliveryStatus(thread);
  return (
    <Sheet title="Where the feedback goes" class="delivery-sheet" onClose={onClose}>
      <p>
        {agent ? (
          <>
            Feedback goes to <strong>{printableLine(agentName(agent))}</strong>.
          </>
        ) : awaited ? (
          "An agent is waiting for the verdict."
        ) : (
          <>
            An agent gets the feedback by running <code>cueloop wait {threadId}</code>
          </>
        )}
      </p>
      {status && (
        <p>
          <span class={`badge tone-${status.tone}`}>{status.brief}</span>{" "}
          {(agent || delivered) && printable(status.sentence)}
        </p>
      )}
      {result.value && <Notice tone={result.value.tone}>{result.value.text}</Notice>}
      {message && (
        <div class="delivery-actions">
          <button class="button" onClick={() => report(copy(), "The feedback is copied.")}>
            Copy the feedback
          </button>
          {agent && (
            <TwoTapButton
              subject={message.id}
              confirmLabel={deliveryQuestion("resend", thread)}
              onConfirm={() =>
                report(daemon.call("delivery.resend", { threadId }), "The feedback will be sent again.")
              }
            >
              Send it again
            </TwoTapButton>
          )}
          {!delivered && (
            <TwoTapButton
              subject={message.id}
              confirmLabel={deliveryQuestion("acknowledge", thread)}
              onConfirm={() =>
                report(markArrived(daemon, threadId, message.id), "The feedback is marked as arrived.")
              }
            >
              Mark it as arrived
            </TwoTapButton>
          )}
        </div>
      )}
    </Sheet>
  );
}
