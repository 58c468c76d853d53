import { agentTitle, type InboxEntry } from "@cueloop/view-model/internal";
import { useSignal } from "@preact/signals";
import { daemon } from "../connection/index.ts";
import { errorText, Notice } from "../ui/notice.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { renaming } from "./actions.ts";
import { idOf } from "./store.ts";

/** A name that the daemon refuses stays in its box, with the reason under it. */
export function RenameSheet({ entry }: { entry: InboxEntry }) {
  const name = useSignal((entry.item.type !== "thread" && entry.item.givenName) || "");
  const failure = useSignal<string>();
  const close = () => (renaming.value = undefined);

  function onSubmit(event: Event) {
    event.preventDefault();
    daemon
      .call("agent.rename", { agent: idOf(entry), name: name.value })
      .then(close, (error: unknown) => (failure.value = errorText(error)));
  }

  return (
    <Sheet title={`A name for ${agentTitle(entry)}`} onClose={close}>
      <form class="stack" onSubmit={onSubmit}>
        <input
          class="field"
          aria-label="Name"
          autofocus
          autocapitalize="off"
          value={name.value}
          onInput={(event) => (name.value = event.currentTarget.value)}
        />
        {failure.value && <Notice>{failure.value}</Notice>}
        <button class="button primary">Save</button>
      </form>
    </Sheet>
  );
}
