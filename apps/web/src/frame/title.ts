import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

const pageTitle = signal<string>();

/** Keeps the number of things that need the person in the tab's title, and on the installed app's icon. */
export function showCountInTitle(count: ReadonlySignal<number>): void {
  effect(() => {
    const name = pageTitle.value === undefined ? "cueloop" : `${pageTitle.value} · cueloop`;
    document.title = count.value > 0 ? `(${count.value}) ${name}` : name;
  });
  effect(() => {
    // A browser may refuse the badge until notifications are allowed.
    if ("setAppBadge" in navigator) navigator.setAppBadge(count.value).catch(() => {});
  });
}

/** Names the page in its tab and in the history, for as long as the component is shown. */
export function usePageTitle(title: string | undefined): void {
  useEffect(() => {
    pageTitle.value = title;
    return () => {
      if (pageTitle.value === title) pageTitle.value = undefined;
    };
  }, [title]);
}
