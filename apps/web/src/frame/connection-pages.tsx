/** What the frame says about the connection: a banner over the page, or a page of its own when there is nothing to show. */
import { useSignal } from "@preact/signals";
import { CloudOff, KeyRound } from "lucide-preact";
import { daemon, describeStatus } from "../connection/index.ts";
import { MessagePage } from "../ui/message-page.tsx";
import { Notice } from "../ui/notice.tsx";
import { KeptDrafts } from "./kept-drafts.tsx";

/** Sets each of cueloop's commands in a sentence as code. */
function withCommands(sentence: string) {
  return sentence
    .split(/(cueloop (?:web revoke all|web|daemon logs))/)
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

export function ConnectionBanner() {
  const status = daemon.status.value;
  const words = describeStatus(status);
  if (!words) return null;
  const notice = status.type === "connected" ? status.notice : undefined;
  const reload = notice === "upgraded" && (
    <button class="button" onClick={() => location.reload()}>
      Reload
    </button>
  );
  return (
    <aside class="banner" aria-label="Connection">
      <Notice tone={notice === "upgraded" || notice === "restarted" ? "accent" : "warning"} action={reload}>
        <strong>{words.message}</strong> {withCommands(words.hint)}
      </Notice>
    </aside>
  );
}

export function RefusedPage() {
  const { message = "", hint = "" } = describeStatus(daemon.status.value) ?? {};
  const link = useSignal("");
  const isNoLink = useSignal(false);
  function onSubmit(event: Event): void {
    event.preventDefault();
    isNoLink.value = !daemon.pair(link.value);
    if (!isNoLink.value) link.value = "";
  }
  return (
    <MessagePage icon={KeyRound} title={message}>
      <p>{withCommands(hint)}</p>
      {/* An installed app has no address bar, and on an iPhone it does not share the browser's pairing. */}
      <form class="box-and-button" onSubmit={onSubmit}>
        <input
          class="field"
          aria-label="Pairing link"
          placeholder="Or paste the link here"
          autocomplete="off"
          value={link.value}
          onInput={(event) => (link.value = event.currentTarget.value)}
        />
        <button class="button primary">Pair</button>
      </form>
      {isNoLink.value && (
        <Notice>That is not a pairing link. Paste the whole link that cueloop web printed.</Notice>
      )}
      <KeptDrafts />
    </MessagePage>
  );
}

export function OfflinePage() {
  const status = daemon.status.value;
  const said = status.type === "reconnecting" && status.cause !== "lost" ? describeStatus(status) : undefined;
  const hint = "Check that your computer is awake and within reach, and that cueloop web is on.";
  return (
    <MessagePage icon={CloudOff} title={said?.message ?? "The daemon cannot be reached."}>
      <p>{withCommands(said?.hint ?? hint)} This page keeps trying.</p>
      <KeptDrafts />
    </MessagePage>
  );
}
