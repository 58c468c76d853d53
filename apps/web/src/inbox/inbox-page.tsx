/** The list beside the current entry in a wide window, and one of the two on a phone. */
import "./inbox.css";
import { agentCounts } from "@cueloop/view-model/internal";
import { Keyboard, Search } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { AgentGone, AgentPage } from "../agent/agent-page.tsx";
import { PushButton } from "../push/push-button.tsx";
import { route } from "../router.ts";
import { isPhone } from "../ui/is-phone.ts";
import { isKeyHelpOpen } from "../ui/keys.tsx";
import { Notice } from "../ui/notice.tsx";
import { isPreviewing, renaming } from "./actions.ts";
import { currentId, moveCursor } from "./cursor.ts";
import { EntryList, Welcome } from "./entry-list.tsx";
import { Words } from "./entry-parts.tsx";
import { RenameSheet } from "./rename-sheet.tsx";
import { entries, entryWithId, filter, isLoaded, warnings } from "./store.ts";
import { ThreadPreview } from "./thread-preview.tsx";
import { useInboxKeys } from "./use-inbox-keys.ts";

/** Back returns to the same place in the list. */
let listScrollTop = 0;

export function InboxPage() {
  useInboxKeys();
  const isAgentOpen = route.value.page === "agent";
  return (
    <div class="inbox">
      {!(isPhone.value && isAgentOpen) && <ListColumn />}
      {(isAgentOpen || (!isPhone.value && isPreviewing.value)) && (
        <div class="detail">
          <Detail key={currentId.value} id={currentId.value} />
        </div>
      )}
      {renaming.value && <RenameSheet entry={renaming.value} />}
    </div>
  );
}

function Detail({ id }: { id: string | undefined }) {
  const entry = entryWithId(id);
  if (entry?.item.type === "thread") return <ThreadPreview entry={entry} thread={entry.item.thread} />;
  if (entry) return <AgentPage entry={entry} />;
  if (!isLoaded.value) return null;
  if (id !== undefined) return <AgentGone id={id} />;
  return entries.value.length === 0 ? <Welcome /> : null;
}

function ListColumn() {
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, listScrollTop), []);
  return (
    <div class="list-column">
      <header>
        <img src="/icon.svg" alt="" width={24} height={24} />
        <h1>Inbox</h1>
        <Words words={agentCounts(entries.value)} />
      </header>
      <div class="list-tools">
        <FilterField />
        <PushButton />
        <button
          class="button quiet icon desktop-only"
          aria-label="Keys"
          title="Keys (?)"
          onClick={() => (isKeyHelpOpen.value = true)}
        >
          <Keyboard />
        </button>
      </div>
      <nav
        ref={list}
        aria-label="Agents and reviews"
        onScroll={(event) => (listScrollTop = event.currentTarget.scrollTop)}
      >
        {warnings.value.map((warning) => (
          <Notice key={warning} tone="warning">
            {warning}
          </Notice>
        ))}
        <EntryList />
      </nav>
    </div>
  );
}

function FilterField() {
  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    const { key, currentTarget } = event;
    if (event.isComposing) return;
    if (key === "Escape") filter.value = "";
    if (key === "Escape" || key === "Enter") currentTarget.blur();
    else if (key === "ArrowDown" || key === "ArrowUp") moveCursor(key === "ArrowDown" ? 1 : -1);
    else return;
    event.preventDefault();
  }
  return (
    <label class="filter">
      <Search />
      <input
        id="filter"
        class="field"
        type="search"
        aria-label="Filter"
        placeholder="Filter"
        autocapitalize="off"
        autocomplete="off"
        value={filter.value}
        onInput={(event) => {
          filter.value = event.currentTarget.value;
          moveCursor(-Infinity);
        }}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
