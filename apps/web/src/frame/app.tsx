import { Compass } from "lucide-preact";
import { route } from "../router.ts";
import { KeyHelp } from "../ui/keys.tsx";
import { loadOnUse } from "../ui/load-on-use.tsx";
import { MessagePage } from "../ui/message-page.tsx";
import { Toast } from "../ui/notice.tsx";

const ReviewPage = loadOnUse(async () => (await import("../review/review-page.tsx")).ReviewPage);

function Page() {
  const shown = route.value;
  if (shown.page === "review") return <ReviewPage key={shown.id} id={shown.id} />;
  return <MessagePage icon={Compass} title="There is no such page" />;
}

export function App() {
  return (
    <>
      <main>
        <Page />
      </main>
      <KeyHelp />
      <Toast />
    </>
  );
}
