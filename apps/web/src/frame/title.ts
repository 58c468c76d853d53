import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

export const pageTitle = signal<string>();

/** Names the page in its tab and in the history, for as long as the component is shown. */
export function usePageTitle(title: string | undefined): void {
  useEffect(() => {
    pageTitle.value = title;
    return () => {
      if (pageTitle.value === title) pageTitle.value = undefined;
    };
  }, [title]);
}
