import { signal } from "@preact/signals";
import { CloudOff } from "lucide-preact";
import type { ComponentType, FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { MessagePage } from "./message-page.tsx";

/** Returns a component whose code is fetched when it is first shown. `Fallback` is drawn until then, and if that fails. */
export function loadOnUse<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Fallback?: ComponentType<Props>,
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
    if (Loaded && Loaded !== "failed") return <Loaded {...props} />;
    if (Fallback) return <Fallback {...props} />;
    if (!Loaded) return null;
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
