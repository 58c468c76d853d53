import { effect, signal } from "@preact/signals";
import { Compass } from "lucide-preact";
import { daemon } from "../connection/index.ts";
import { InboxPage } from "../inbox/inbox-page.tsx";
import { route } from "../router.ts";
import { KeyHelp } from "../ui/keys.tsx";
import { loadOnUse } from "../ui/load-on-use.tsx";
import { MessagePage } from "../ui/message-page.tsx";
import { Toast } from "../ui/notice.tsx";
import { ConnectionBanner, OfflinePage, RefusedPage } from "./connection-pages.tsx";

const ReviewPage = loadOnUse(async () => (await import("../review/review-page.tsx")).ReviewPage);

/** Once the daemon has let this browser in, a lost connection leaves the page as it is. */
const isAdmitted = signal(false);
effect(() => {
  const { type } = daemon.status.value;
  if (type === "connected" || type === "refused") isAdmitted.value = type === "connected";
});

function Page() {
  const shown = route.value;
  if (!isAdmitted.value) {
    const { type } = daemon.status.value;
    if (type === "refused") return <RefusedPage />;
    return type === "reconnecting" ? <OfflinePage /> : <p class="connecting">Connecting…</p>;
  }
  if (shown.page === "review") return <ReviewPage key={shown.id} id={shown.id} />;
  if (shown.page !== "not-found") return <InboxPage />;
  return (
    <MessagePage icon={Compass} title="There is no such page.">
      <a class="button primary" href="/">
        Go to the inbox
      </a>
    </MessagePage>
  );
}

export function App() {
  return (
    <>
      {isAdmitted.value && <ConnectionBanner />}
      <main>
        <Page />
      </main>
      <KeyHelp />
      <Toast />
    </>
  );
}
