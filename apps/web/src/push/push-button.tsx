import { useSignal } from "@preact/signals";
import { BellOff, BellRing } from "lucide-preact";
import { errorText, Notice } from "../ui/notice.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { isPushOn, turnPushOff, turnPushOn, whyNoPush } from "./subscription.ts";

export function PushButton() {
  const isOpen = useSignal(false);
  const label = `Notifications are ${isPushOn.value ? "on" : "off"}`;
  return (
    <>
      <button
        class="button quiet icon"
        aria-label={label}
        title={label}
        onClick={() => (isOpen.value = true)}
      >
        {isPushOn.value ? <BellRing /> : <BellOff />}
      </button>
      {isOpen.value && (
        <Sheet title={label} onClose={() => (isOpen.value = false)}>
          <PushSettings />
        </Sheet>
      )}
    </>
  );
}

function PushSettings() {
  const isBusy = useSignal(false);
  const failure = useSignal<string>();
  const obstacle = whyNoPush();

  function toggle(): void {
    isBusy.value = true;
    failure.value = undefined;
    (isPushOn.value ? turnPushOff() : turnPushOn())
      .catch((error: unknown) => {
        const isFromBrowser = error instanceof DOMException;
        failure.value = isFromBrowser
          ? `The browser could not reach its push service (${error.message}). Check its connection and its settings, and try again.`
          : errorText(error);
      })
      .finally(() => (isBusy.value = false));
  }

  return (
    <>
      <p>
        With notifications, this device tells you when an agent is blocked or has finished, even while cueloop
        is closed. Each is withdrawn once it has been answered.
      </p>
      {obstacle ? (
        <Notice tone="warning">{obstacle}</Notice>
      ) : (
        failure.value && <Notice>{failure.value}</Notice>
      )}
      {!obstacle && (
        <button class={`button ${isPushOn.value ? "" : "primary"}`} disabled={isBusy.value} onClick={toggle}>
          Turn {isPushOn.value ? "off" : "on"} notifications
        </button>
      )}
    </>
  );
}
