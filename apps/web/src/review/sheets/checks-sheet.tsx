/** Each check with its output. A browser starts no program, so it cannot run them again. */
import { printable, printableLine } from "@cueloop/schema";
import type { CheckResult } from "@cueloop/schema/internal";
import {
  CHECK_STATUSES,
  checksInOrder,
  describeAddedFailures,
  describeCheck,
  describeReturns,
  isCheckFailure,
  isCheckUnderWay,
} from "@cueloop/view-model/internal";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { daemon } from "../../connection/index.ts";
import { errorText, Notice } from "../../ui/notice.tsx";
import { Sheet } from "../../ui/sheet.tsx";
import { useReview } from "../review.ts";

export function ChecksSheet({ onClose }: { onClose: () => void }) {
  const { id, checks: summary } = useReview().state.thread;
  const checks = useSignal<CheckResult[]>();
  const notice = useSignal<{ text: string; tone: "added" | "error" }>();
  const fail = (error: unknown) => (notice.value = { text: errorText(error), tone: "error" });
  useEffect(() => {
    daemon
      .call("session.checks", { id })
      .then((result) => (checks.value = checksInOrder(result.checks)), fail);
  }, [JSON.stringify(summary)]);

  const addFailure = (name: string) =>
    daemon
      .call("session.commentOnChecks", { id, name })
      .then(({ added }) => (notice.value = { text: describeAddedFailures(added), tone: "added" }), fail);
  const returns = summary && describeReturns(summary);
  return (
    <Sheet title="Checks" class="checks-sheet" onClose={onClose}>
      {returns && <p>{returns}</p>}
      {checks.value?.length === 0 && (
        <p class="tone-faint">
          No check has run on this review. To add one, put a [[checks]] table with a name and a command in
          your settings.
        </p>
      )}
      {checks.value?.map((check) => (
        <details key={check.name} open={check.status !== "passed" && !isCheckUnderWay(check)}>
          <summary>
            <strong>{printableLine(check.name)}</strong>
            <span class={`badge tone-${CHECK_STATUSES[check.status].tone}`}>{describeCheck(check)}</span>
          </summary>
          <div
            class="check-output"
            role="group"
            aria-label={`The output of ${printableLine(check.name)}`}
            tabIndex={0}
          >
            <pre>
              {check.command && <span class="tone-faint">$ {printable(check.command.trim())}</span>}
              {printable(`\n${check.output}`.trimEnd())}
            </pre>
          </div>
          {check.detail && <p class="tone-warning">{printable(check.detail)}</p>}
          {isCheckFailure(check) && (
            <button class="button" onClick={() => void addFailure(check.name)}>
              Add to the feedback
            </button>
          )}
        </details>
      ))}
      {notice.value && <Notice tone={notice.value.tone}>{printable(notice.value.text)}</Notice>}
    </Sheet>
  );
}
