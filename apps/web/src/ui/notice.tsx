/** Messages for the person: `Notice` stays where it is rendered, and a toast floats over the page. */
import { signal } from "@preact/signals";
import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { route } from "../router.ts";

const ICONS = { error: CircleAlert, warning: TriangleAlert, added: CircleCheck, accent: Info };
type NoticeTone = keyof typeof ICONS;
const TOAST_MS = 4000;

interface Props {
  tone?: NoticeTone;
  children: ComponentChildren;
  action?: ComponentChildren;
}

export function Notice({ tone = "error", children, action }: Props) {
  const Icon = ICONS[tone];
  return (
    <div class={`notice tone-${tone}`} role={tone === "error" ? "alert" : "status"}>
      <Icon />
      <div>{children}</div>
      {action}
    </div>
  );
}

/** Returns an error's message, followed by its remedy if it has one. */
export function errorText(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return "hint" in error && typeof error.hint === "string" ? `${error.message} ${error.hint}` : error.message;
}

const toast = signal<{ text: string; tone: NoticeTone }>();
let toastTimer: ReturnType<typeof setTimeout> | undefined;

/** An error stays until it is closed or replaced. An open Sheet covers the toast, so use a `Notice` inside one. */
export function showToast(text: string, tone: NoticeTone = "accent"): void {
  clearTimeout(toastTimer);
  toast.value = { text, tone };
  if (tone !== "error") toastTimer = setTimeout(() => (toast.value = undefined), TOAST_MS);
}

export const showError = (error: unknown): void => showToast(errorText(error), "error");

// A message is about the page that it appeared on. Only an error outlasts that.
route.subscribe(() => {
  if (toast.peek()?.tone !== "error") toast.value = undefined;
});

export function Toast() {
  const close = (
    <button class="button quiet icon" aria-label="Close message" onClick={() => (toast.value = undefined)}>
      <X />
    </button>
  );
  return (
    <div class="toast" aria-live="polite">
      {toast.value && (
        <Notice tone={toast.value.tone} action={close}>
          {toast.value.text}
        </Notice>
      )}
    </div>
  );
}
