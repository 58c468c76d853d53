import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** A tap that follows another sooner than this is part of a double tap, or of a finger that bounced. */
const DOUBLE_TAP_MS = 500;
const ARMED_MS = 8000;

interface Props {
  children: ComponentChildren;
  /** What the button says after the first tap, such as "Tap again to approve". */
  confirmLabel: ComponentChildren;
  onConfirm: () => void;
  /** Names what would be confirmed. When it changes between the taps, the first tap no longer counts. */
  subject?: string;
  class?: string;
  id?: string;
  disabled?: boolean;
}

/** A button that acts on the second of two deliberate taps. A double tap or a held key does not count. */
export function TwoTapButton({ children, confirmLabel, onConfirm, subject = "", ...button }: Props) {
  const armedFor = useSignal<string>();
  const lastTapAt = useRef(0);
  const isArmed = armedFor.value === subject && !button.disabled;
  const disarm = () => void (armedFor.value = undefined);

  useEffect(() => {
    if (!isArmed) return disarm();
    const timer = setTimeout(disarm, ARMED_MS);
    return () => clearTimeout(timer);
  }, [isArmed]);

  function onClick(event: MouseEvent & { currentTarget: HTMLButtonElement }) {
    const isDeliberate = event.timeStamp - lastTapAt.current >= DOUBLE_TAP_MS;
    lastTapAt.current = event.timeStamp;
    if (!isArmed) {
      // Safari does not focus a button that is tapped, and it is losing the focus that disarms this one.
      event.currentTarget.focus();
      armedFor.value = subject;
    } else if (isDeliberate) {
      disarm();
      onConfirm();
    }
  }

  function onKeyDown(event: KeyboardEvent) {
    // Words that were meant for a text box must not confirm by their spaces.
    if (event.key !== "Enter" && event.key !== " ") disarm();
    else if (event.repeat) event.preventDefault();
  }

  return (
    <button
      {...button}
      type="button"
      class={`button ${button.class ?? ""} ${isArmed ? "armed" : ""}`}
      aria-live="polite"
      onClick={onClick}
      onKeyDown={onKeyDown}
      onBlur={disarm}
    >
      {isArmed ? confirmLabel : children}
    </button>
  );
}
