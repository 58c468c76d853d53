/** One agent: its screen, its turns, its dialog and the box for its next prompt. */
import "./agent.css";
import { errorCode } from "@cueloop/schema";
import { describeWork, type InboxEntry, markSeen, whereAgentRuns } from "@cueloop/view-model/internal";
import { useSignal } from "@preact/signals";
import { CircleDashed, EyeOff, FileDiff } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { daemon } from "../connection/index.ts";
import { KeptDrafts } from "../frame/kept-drafts.tsx";
import { usePageTitle } from "../frame/title.ts";
import { isReadingChanges, reviewChanges } from "../inbox/actions.ts";
import { DetailHeader } from "../inbox/detail-header.tsx";
import { nameOf, Words } from "../inbox/entry-parts.tsx";
import { idOf, pathOf } from "../inbox/store.ts";
import { navigate, route } from "../router.ts";
import { draftOf } from "../ui/drafts.ts";
import { isPhone } from "../ui/is-phone.ts";
import { MessagePage } from "../ui/message-page.tsx";
import { DialogCard } from "./dialog-card.tsx";
import { PromptBox } from "./prompt-box.tsx";
import { ScreenText } from "./screen-text.tsx";
import { useDialog } from "./use-dialog.ts";
import { usePolling } from "./use-polling.ts";
import { WorkPanel } from "./work-panel.tsx";

const SCREEN_REFRESH_MS = 1000;
const TABS = ["Screen", "Turns"] as const;

export function AgentPage({ entry }: { entry: InboxEntry }) {
  const agent = idOf(entry);
  const isOpened = route.value.page === "agent";
  const tab = useSignal<(typeof TABS)[number]>("Screen");
  const screen = useSignal<string>();
  // A host that cannot show an agent's screen cannot type into it either.
  const hasTerminal = useSignal(true);
  const dialog = useDialog(agent, entry.urgency === "blocked");
  usePageTitle(isOpened ? nameOf(entry) : undefined);

  async function readScreen(): Promise<void> {
    try {
      if (hasTerminal.peek())
        screen.value = (await daemon.call("agent.screen", { agent, colour: true })).text;
    } catch (error) {
      // Otherwise the agent has gone or its link is lost. Its state says so, and its last screen stays.
      if (errorCode(error) === "unsupported") hasTerminal.value = false;
    }
  }
  usePolling(readScreen, SCREEN_REFRESH_MS, [entry.state]);

  useEffect(() => {
    const see = () => isOpened && entry.unseen && document.hasFocus() && void markSeen(daemon, entry.item);
    see();
    addEventListener("focus", see);
    return () => removeEventListener("focus", see);
  }, [isOpened, entry.unseen]);

  const isAsking = dialog.shown !== null && dialog.shown.id === dialog.open?.id;
  const needsRoom = isPhone.value && isAsking;
  const isTyping = draftOf(`prompt:${agent}`).value !== "";
  return (
    <>
      <DetailHeader entry={entry}>{!isPhone.value && <ReviewButton entry={entry} />}</DetailHeader>
      <div class="agent" data-tab={tab.value}>
        <div class="tabs" role="group" aria-label="Show">
          {TABS.map((name) => (
            <button key={name} aria-pressed={tab.value === name} onClick={() => (tab.value = name)}>
              {name}
            </button>
          ))}
        </div>
        <div class="screen-panel">
          {hasTerminal.value ? (
            <ScreenText screen={screen.value ?? "Reading its screen…"} label="The agent's screen" />
          ) : (
            <NoScreen entry={entry} />
          )}
        </div>
        <WorkPanel entry={entry} />
        {/* With the agent in the address, no other row can take its place while the person types. */}
        <div class="dock" onFocusIn={() => navigate(pathOf(entry))}>
          <DialogCard agent={agent} name={nameOf(entry)} followed={dialog} />
          {isPhone.value && !needsRoom && <ReviewButton entry={entry} />}
          {hasTerminal.value && (!needsRoom || isTyping) && <PromptBox entry={entry} />}
        </div>
      </div>
    </>
  );
}

function ReviewButton({ entry }: { entry: InboxEntry }) {
  const { changes } = describeWork(entry.work ?? {}, "full");
  return (
    <button
      class="button"
      disabled={isReadingChanges.value || daemon.status.value.type !== "connected"}
      onClick={() => void reviewChanges(entry)}
    >
      <FileDiff /> {isReadingChanges.value ? "Reading the changes…" : "Review changes"}{" "}
      <Words words={changes} />
    </button>
  );
}

function NoScreen({ entry: { item } }: { entry: InboxEntry }) {
  const agent = item.type === "agent" ? item.agent : undefined;
  return (
    <MessagePage icon={EyeOff} title="No screen to show">
      {agent && <p>{whereAgentRuns(agent)}</p>}
      <p>
        {agent?.limits?.hint ?? (
          <>
            To see and answer an agent from here, start it in tmux or with <code>cueloop wrap</code>.
          </>
        )}
      </p>
    </MessagePage>
  );
}

export function AgentGone({ id }: { id: string }) {
  return (
    <MessagePage icon={CircleDashed} title="This agent has gone">
      <p>It is no longer listed. Its reviews stay in the inbox.</p>
      <a class="button primary" href="/">
        Go to the inbox
      </a>
      <KeptDrafts about={id} />
    </MessagePage>
  );
}
