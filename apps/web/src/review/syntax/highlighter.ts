/** Highlights in a worker, since a grammar can take a tenth of a second over a stretch and scrolling must not wait. */
import type { HighlightRequest, SyntaxMark } from "@cueloop/view-model/internal/syntax";

let worker: Worker | undefined;
let lastId = 0;
const waiting = new Map<number, (marks: SyntaxMark[][]) => void>();

function startWorker(): Worker {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.addEventListener("message", ({ data }: MessageEvent<{ id: number; marks: SyntaxMark[][] }>) => {
    waiting.get(data.id)?.(data.marks);
    waiting.delete(data.id);
  });
  // The worker's file could not be fetched. The next request tries again.
  started.addEventListener("error", () => {
    worker = undefined;
    for (const answer of waiting.values()) answer([]);
    waiting.clear();
  });
  return started;
}

/** Resolves to the marks of each line, or to an empty list when there is no grammar for them. It never rejects. */
export function highlightInWorker(request: HighlightRequest): Promise<SyntaxMark[][]> {
  worker ??= startWorker();
  worker.postMessage({ ...request, id: ++lastId });
  return new Promise((resolve) => waiting.set(lastId, resolve));
}
