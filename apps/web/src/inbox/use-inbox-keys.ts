/** The terminal's keys for the inbox, as far as a browser can do what they do. */
import { type InboxEntry, type InboxKeys, inboxKeys, markSeen } from "@cueloop/view-model/internal";
import { daemon } from "../connection/index.ts";
import { navigate, route } from "../router.ts";
import { useKeys } from "../ui/keys.tsx";
import { showToast } from "../ui/notice.tsx";
import { renaming, reviewChanges, toggleDismissed } from "./actions.ts";
import { currentId, moveCursor } from "./cursor.ts";
import { entryWithId, filter, ownerOf, pathOf } from "./store.ts";

const PAGE_ROWS = 8;
/** A dialog is rendered only when the daemon has read it. */
const PART_WAIT_MS = 2000;
const { keys: KEYS } = inboxKeys({});

const withEntry = (act: (entry: InboxEntry) => void) => () => {
  const entry = entryWithId(currentId.value);
  if (entry) act(entry);
};

/** A key for an agent also works on the row of one of its reviews. */
const withAgent = (act: (agent: InboxEntry) => void) =>
  withEntry((entry) => {
    const agent = entry.item.type === "thread" ? ownerOf.value(entry) : entry;
    if (agent) act(agent);
    else showToast("That key is for an agent.", "warning");
  });

/** Opens the agent's page, and gives one of its parts the focus once that has been rendered. */
function focusPart(agent: InboxEntry, id: string): void {
  navigate(pathOf(agent));
  const deadline = Date.now() + PART_WAIT_MS;
  function focus(): void {
    const part = document.getElementById(id);
    if (part) part.focus();
    else if (Date.now() < deadline) setTimeout(focus);
  }
  focus();
}

const ACTIONS: Partial<Record<keyof InboxKeys, () => void>> = {
  down: () => moveCursor(1),
  up: () => moveCursor(-1),
  page_down: () => moveCursor(PAGE_ROWS),
  page_up: () => moveCursor(-PAGE_ROWS),
  top: () => moveCursor(-Infinity),
  bottom: () => moveCursor(Infinity),
  open: withEntry((entry) => navigate(pathOf(entry))),
  answer: withAgent((agent) =>
    agent.urgency === "blocked" ? focusPart(agent, "dialog") : showToast("It has no dialog open."),
  ),
  reply: withAgent((agent) => focusPart(agent, "prompt")),
  review: withEntry((entry) =>
    entry.item.type === "thread" ? navigate(pathOf(entry)) : void reviewChanges(entry),
  ),
  seen: withAgent(({ item }) => void markSeen(daemon, item)),
  rename: withAgent((agent) => (renaming.value = agent)),
  dismiss: withEntry(toggleDismissed),
  filter: () => document.getElementById("filter")?.focus(),
  quit: () => (route.value.page === "agent" ? navigate("/") : (filter.value = "")),
};

const OWN_HELP: Partial<Record<string, string>> = {
  open: "open it",
  quit: "back to the list, or clear the filter",
};

const BINDINGS = Object.entries(ACTIONS).map(([action, run]) => {
  const { keys, help } = KEYS[action as keyof InboxKeys];
  return { keys, help: OWN_HELP[action] ?? help, run };
});

export const useInboxKeys = (): void => useKeys("Inbox", BINDINGS);
