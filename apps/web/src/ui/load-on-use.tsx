import { signal } from "@preact/signals";
import { CloudOff } from "lucide-preact";
import type { ComponentType, FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { MessagePage } from "./message-page.tsx";

/** Returns a component whose code is fetched when it is first shown. */
export function loadOnUse<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<ComponentType<Props> | "failed">();
  return function LoadedOnUse(props) {
    useEffect(() => {
      load().then(
        (component) => (loaded.value = component),
        () => (loaded.value = "failed"),
      );
    }, []);
    const Loaded = loaded.value;
    if (Loaded !== "failed") return Loaded ? <Loaded {...props} /> : null;
    return (
      <MessagePage icon={CloudOff} title="This part could not be loaded">
        <p>The daemon is out of reach, or has been upgraded. Your drafts are kept.</p>
        <button class="button primary" onClick={() => location.reload()}>
          Reload
        </button>
      </MessagePage>
    );
  };
}
