/** The terminal's keys for the inbox, as far as a browser can do what they do. */
import { type InboxEntry, type InboxKeys, inboxKeys, markSeen } from "@cueloop/view-model/internal";
import { computed, signal } from "@preact/signals";
import { daemon } from "../connection/index.ts";
import { navigate, route } from "../router.ts";
import { isKeyHelpOpen, useKeys } from "../ui/keys.tsx";
import { showToast } from "../ui/notice.tsx";
import { firstReviewAction, isPreviewing, renaming, reviewChanges, toggleDismissed } from "./actions.ts";
import { currentId, moveCursor } from "./cursor.ts";
import { entryWithId, filter, ownerOf, pathOf } from "./store.ts";

const PAGE_ROWS = 8;
/** A dialog is rendered only when the daemon has read it. */
const PART_WAIT_MS = 2000;

const chosenKeys = signal<Record<string, string[]>>({});
daemon.status.subscribe(({ type }) => {
  if (type !== "connected") return;
  daemon.call("web.inboxSettings", {}).then(
    ({ keys }) => (chosenKeys.value = keys),
    // The keys stay as they were, and the next connection asks again.
    () => {},
  );
});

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

const inReview = (action: "agent" | "checks") =>
  withEntry((entry) => {
    if (entry.item.type !== "thread") return showToast("That key is for a review.", "warning");
    firstReviewAction.value = { id: entry.item.thread.id, action };
    navigate(pathOf(entry));
  });

const refuseWrite = () =>
  showToast("A browser does not write to the work tree. Do this in a terminal.", "warning");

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

const ACTIONS: Record<keyof InboxKeys, () => void> = {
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
  undo_turn: refuseWrite,
  redo_turn: refuseWrite,
  agent: inReview("agent"),
  checks: inReview("checks"),
  preview: () => (isPreviewing.value = !isPreviewing.value),
  help: () => (isKeyHelpOpen.value = true),
  seen: withAgent(({ item }) => void markSeen(daemon, item)),
  rename: withAgent((agent) => (renaming.value = agent)),
  dismiss: withEntry(toggleDismissed),
  filter: () => document.getElementById("filter")?.focus(),
  quit: () => (route.value.page === "agent" ? navigate("/") : (filter.value = "")),
};

/** An empty text leaves the key out of the help. */
const OWN_HELP: Partial<Record<string, string>> = {
  open: "open it",
  undo_turn: "",
  redo_turn: "",
  help: "",
  quit: "back to the list, or clear the filter",
};

const bindings = computed(() =>
  Object.entries(inboxKeys(chosenKeys.value).keys).map(([action, { keys, help }]) => ({
    // Ctrl+R stays the browser's own.
    keys: keys.filter((key) => key !== "ctrl+r"),
    help: OWN_HELP[action] ?? help,
    run: ACTIONS[action as keyof InboxKeys],
  })),
);

export const useInboxKeys = (): void => useKeys("Inbox", bindings.value);
