import { useEffect } from "preact/hooks";

/** Calls `look` now, and again `ms` after each call has ended, while the page is visible. `look` handles its own errors. */
export function usePolling(look: () => Promise<void>, ms: number, inputs: unknown[]): void {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isStopped = false;
    async function round(): Promise<void> {
      if (!document.hidden) await look();
      if (!isStopped) timer = setTimeout(() => void round(), ms);
    }
    void round();
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }, inputs);
}
