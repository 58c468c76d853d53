import { useLayoutEffect, useRef } from "preact/hooks";
import { useReview } from "../review.ts";

interface Props {
  label: string;
  placeholder: string;
  autoFocus: boolean;
  onEnter: () => void;
  onKeyDown?: (event: KeyboardEvent) => void;
}

/** On a screen's keyboard, Enter is the only way to a new line. */
export const hasKeyboard = (): boolean => matchMedia("(pointer: fine)").matches;

/** The review's open text box. It grows with its text. As in the terminal, Enter saves and Ctrl+J breaks the line. */
export function TextBox({ label, placeholder, autoFocus, onEnter, onKeyDown }: Props) {
  const review = useReview();
  const { mode } = review.state;
  const { text = "", caret = 0 } = "editor" in mode ? mode.editor : {};
  const box = useRef<HTMLTextAreaElement>(null);
  const typed = useRef<string | undefined>(undefined);

  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    element.style.height = "";
    element.style.height = `${element.scrollHeight + element.offsetHeight - element.clientHeight}px`;
    // The caret is placed only in a text that was not just typed, such as a draft or the start of a suggestion.
    if (typed.current === text) return;
    element.setSelectionRange(caret, caret);
    if (autoFocus) element.focus({ preventScroll: true });
  }, [text]);

  const onInput = ({ value }: HTMLTextAreaElement) => review.type((typed.current = value));

  function onKey(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }) {
    const { key, ctrlKey, metaKey, shiftKey, altKey, currentTarget: element } = event;
    if (event.isComposing) return;
    if (key === "Enter" && (ctrlKey || metaKey || (hasKeyboard() && !shiftKey && !altKey))) {
      event.preventDefault();
      if (!event.repeat) onEnter();
    } else if (key === "j" && ctrlKey) {
      event.preventDefault();
      element.setRangeText("\n", element.selectionStart, element.selectionEnd, "end");
      onInput(element);
    } else onKeyDown?.(event);
  }

  return (
    <textarea
      ref={box}
      class="field"
      rows={2}
      aria-label={label}
      placeholder={placeholder}
      autofocus={autoFocus}
      value={text}
      onInput={(event) => onInput(event.currentTarget)}
      onKeyDown={onKey}
    />
  );
}
