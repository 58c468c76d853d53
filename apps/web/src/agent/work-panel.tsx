/** An agent's reviews and its turns, the newest first. */
import { errorCode } from "@cueloop/schema";
import type { AgentTurn } from "@cueloop/schema/internal";
import { arrangeInbox, describeOwnPrompt, type InboxEntry, plural } from "@cueloop/view-model/internal";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { daemon } from "../connection/index.ts";
import { isReadingChanges, reviewChanges } from "../inbox/actions.ts";
import { Age, Words } from "../inbox/entry-parts.tsx";
import { EntryRow } from "../inbox/entry-row.tsx";
import { entries, idOf, ownerOf } from "../inbox/store.ts";
import { errorText } from "../ui/notice.tsx";

const MAX_FILES = 8;

export function WorkPanel({ entry }: { entry: InboxEntry }) {
  const turns = useSignal<AgentTurn[]>();
  const failure = useSignal<string>();
  useEffect(() => {
    let isCurrent = true;
    daemon.call("agent.turns", { agent: idOf(entry) }).then(
      (result) => {
        if (!isCurrent) return;
        turns.value = result.turns;
        failure.value = undefined;
      },
      (error: unknown) =>
        isCurrent && errorCode(error) !== "disconnected" && (failure.value = errorText(error)),
    );
    return () => void (isCurrent = false);
  }, [entry.since, entry.state, JSON.stringify(entry.work), daemon.status.value.type === "connected"]);

  const reviews = arrangeInbox(entries.value.filter((other) => ownerOf.value(other)?.key === entry.key));
  return (
    <div class="work-panel" role="region" aria-label="Turns and reviews" tabIndex={0}>
      {reviews.length > 0 && (
        <>
          <h3>Reviews</h3>
          <ul>
            {reviews.map((review) => (
              <EntryRow key={review.key} entry={review} />
            ))}
          </ul>
        </>
      )}
      <h3>Turns</h3>
      {failure.value && <p class="tone-faint">{failure.value}</p>}
      {turns.value?.length === 0 && <p class="tone-faint">cueloop has seen no turn of this agent yet.</p>}
      <ul class="stack">
        {turns.value?.toReversed().map((turn) => (
          <Turn key={turn.n} entry={entry} turn={turn} />
        ))}
      </ul>
    </div>
  );
}

function Turn({ entry, turn }: { entry: InboxEntry; turn: AgentTurn }) {
  const { n, prompt, files, leftOut, endedAt } = turn;
  const mayLack = turn.beforeSnapshots || leftOut.length > 0;
  return (
    <li class="turn">
      <p class="entry-line">
        <strong>Turn {n}</strong>
        {endedAt === null && <span class="badge tone-accent">under way</span>}
        {turn.undone && <span class="badge tone-warning">undone</span>}
        <Age since={endedAt ?? turn.startedAt} />
      </p>
      {prompt && <p class="turn-prompt">{describeOwnPrompt(prompt) ?? prompt}</p>}
      {files.slice(0, MAX_FILES).map(({ path, added, removed, shared }) => (
        <p key={path} class="entry-line">
          <code>{path}</code>
          {shared && <span class="badge tone-warning">shared</span>}
          <Words
            words={[
              { text: `+${added}`, tone: "added" },
              { text: `-${removed}`, tone: "removed" },
            ]}
          />
        </p>
      ))}
      {files.length > MAX_FILES && <small>and {plural(files.length - MAX_FILES, "more file")}</small>}
      {mayLack && <small>It may have changed files that no snapshot holds.</small>}
      {files.length === 0 && !mayLack && endedAt !== null && <small>No file changed.</small>}
      {files.length > 0 && (
        <button class="button" disabled={isReadingChanges.value} onClick={() => void reviewChanges(entry, n)}>
          Review turn {n}
        </button>
      )}
    </li>
  );
}
