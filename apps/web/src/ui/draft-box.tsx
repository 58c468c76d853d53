import type { Signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  /** From `draftOf`. The caller empties it once the daemon has the text. */
  draft: Signal<string>;
  label: string;
  placeholder?: string;
  id?: string;
  rows?: number;
  autoFocus?: boolean;
  /** Called for Ctrl+Enter and Cmd+Enter. */
  onSubmit?: () => void;
  /** Called for Escape. Without it, Escape leaves the box. */
  onEscape?: () => void;
}

/** A text box that grows with its text. */
export function DraftBox({ draft, label, rows = 1, autoFocus, onSubmit, onEscape, ...textarea }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    const { style, offsetHeight, clientHeight } = box.current;
    style.height = "";
    if (draft.value !== "") style.height = `${box.current.scrollHeight + offsetHeight - clientHeight}px`;
  }, [draft.value]);
  useLayoutEffect(() => {
    if (autoFocus) box.current?.focus();
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      if (!event.repeat) onSubmit?.();
    } else if (event.key === "Escape") {
      if (onEscape) onEscape();
      else box.current?.blur();
    }
  }

  return (
    <textarea
      {...textarea}
      ref={box}
      class="field"
      rows={rows}
      aria-label={label}
      autofocus={autoFocus}
      value={draft.value}
      onInput={(event) => (draft.value = event.currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  );
}
