/** Never runs `fetch` twice at once. Calls made during a run share one more run, which starts after them all. */
export function refresher(fetch: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> = Promise.resolve();
  let next: Promise<void> | undefined;
  const start = () => {
    next = undefined;
    return (running = fetch());
  };
  return () => (next ??= running.then(start, start));
}
