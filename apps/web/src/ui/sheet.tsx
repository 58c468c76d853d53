import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** Called for Escape, the close button and a tap outside. The caller then stops rendering the Sheet. */
  onClose: () => void;
  children: ComponentChildren;
  class?: string;
}

/** A modal dialog, which is open for as long as it is rendered. On a phone it sits at the bottom, under the thumb. */
export function Sheet({ title, onClose, children, class: extraClass = "" }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  }, []);

  return (
    <dialog
      ref={dialog}
      class={`sheet ${extraClass}`}
      aria-labelledby={titleId}
      onClose={onClose}
      onMouseDown={(event) => event.target === dialog.current && onClose()}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <button type="button" class="button quiet icon" aria-label="Close" onClick={onClose}>
          <X />
        </button>
      </header>
      <div class="sheet-body" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}
