/** The keyboard. Each page declares its keys once, and the help that `?` opens is made from those. */
import { keyLabel } from "@cueloop/view-model/internal/screen";
import { signal } from "@preact/signals";
import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Sheet } from "./sheet.tsx";

export interface KeyBinding {
  /** Named as in the terminal: `j`, `G`, `enter`, `escape`, `down`, `pageDown`, `space`, `shift+tab`, `ctrl+d`. */
  keys: readonly string[];
  /** A binding without this is left out of the help. */
  help?: string;
  run: (key: string) => void;
}

interface KeyGroup {
  title: string;
  bindings: readonly KeyBinding[];
}

const groups = new Set<{ current: KeyGroup }>();
export const isKeyHelpOpen = signal(false);

/** Binds keys for as long as the component is shown. They rest while a text box has the focus or a Sheet is open. */
export function useKeys(title: string, bindings: readonly KeyBinding[]): void {
  const group = useRef({ title, bindings });
  group.current = { title, bindings };
  useLayoutEffect(() => {
    groups.add(group);
    return () => void groups.delete(group);
  }, []);
}

function keyName({ key, ctrlKey, altKey, shiftKey }: KeyboardEvent): string {
  // Many layouts type brackets with Alt or AltGr, so only a letter or a named key takes a modifier.
  if (/^[^\p{L} ]$/u.test(key) && (altKey || !ctrlKey)) return key;
  const modifiers = `${ctrlKey ? "ctrl+" : ""}${altKey ? "alt+" : ""}`;
  if (key.length === 1 && key !== " ") return modifiers + key;
  const name =
    key === " " ? "space" : key.replace(/^Arrow/, "").replace(/^./, (first) => first.toLowerCase());
  return `${modifiers}${shiftKey ? "shift+" : ""}${name}`;
}

function belongsToFocus({ target }: KeyboardEvent, key: string): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("input:not([type=checkbox]), textarea, select, [contenteditable]")) return true;
  return (key === "enter" || key === "space") && target.closest("a, button, summary, input") !== null;
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.metaKey || event.isComposing) return;
  const key = keyName(event);
  if (belongsToFocus(event, key) || document.querySelector("dialog:modal")) return;
  const binding = [...groups]
    .flatMap(({ current }) => current.bindings)
    .findLast(({ keys }) => keys.includes(key));
  if (!binding) return;
  event.preventDefault();
  binding.run(key);
});

export function KeyHelp() {
  useKeys("Everywhere", [{ keys: ["?"], help: "show these keys", run: () => (isKeyHelpOpen.value = true) }]);
  if (!isKeyHelpOpen.value) return null;
  const listed = [...groups]
    .map(({ current }) => ({ ...current, bindings: current.bindings.filter(({ help }) => help) }))
    .filter(({ bindings }) => bindings.length > 0)
    .toSorted((a, b) => Number(a.title === "Everywhere") - Number(b.title === "Everywhere"));
  return (
    <Sheet title="Keys" class="key-help" onClose={() => (isKeyHelpOpen.value = false)}>
      {listed.map(({ title, bindings }) => (
        <section key={title}>
          <h3>{title}</h3>
          <dl>
            {bindings.map(({ keys, help }) => (
              <Fragment key={keys[0]}>
                <dt>
                  {keys.map((key) => (
                    <kbd key={key}>{key.includes("+") ? key : keyLabel(key)}</kbd>
                  ))}
                </dt>
                <dd>{help}</dd>
              </Fragment>
            ))}
          </dl>
        </section>
      ))}
    </Sheet>
  );
}
