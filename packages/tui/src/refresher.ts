/** Runs `fetch` one at a time. Calls made meanwhile share one more run, so the last word is always fresh. */
export function refresher(fetch: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> = Promise.resolve();
  let next: Promise<void> | undefined;
  const start = () => {
    next = undefined;
    return (running = fetch());
  };
  return () => (next ??= running.then(start, start));
}
