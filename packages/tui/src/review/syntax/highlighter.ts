/**
 * Highlights in a thread of its own, since a grammar that is new to a construct can take a tenth of a second to
 * compile it, and no key should wait for that. Where there can be no such thread, it works in this one.
 */
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { grammarFor, type HighlightRequest, type SyntaxMark } from "@cueloop/view-model/internal/syntax";

/** The CLI's bundler puts the name of its own file here. */
const WORKER_FILE = "./highlight-worker.js";
/** The worker keeps nothing between requests, so a small heap is enough. */
const YOUNG_HEAP_MB = 2;

let worker: Worker | "unusable" | undefined;
let last: Promise<unknown> = Promise.resolve();

/** Returns the marks of each line. Requests are answered one at a time. */
export function highlightInWorker(request: HighlightRequest): Promise<SyntaxMark[][]> {
  if (!grammarFor(request.pathOrLabel)) return Promise.resolve([]);
  const answer = last.then(() => ask(request));
  last = answer.catch(() => {});
  return answer;
}

async function ask(request: HighlightRequest): Promise<SyntaxMark[][]> {
  try {
    worker ??= new Worker(new URL(WORKER_FILE, import.meta.url), {
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    }).on("error", () => (worker = "unusable"));
    if (worker !== "unusable") {
      const answer = once(worker, "message") as Promise<[SyntaxMark[][]]>;
      worker.unref();
      worker.postMessage(request);
      return (await answer)[0];
    }
  } catch {
    // Either an upgrade has removed the worker's file, or the grammar has failed. The call below reports the second.
    worker = "unusable";
  }
  return (await import("@cueloop/view-model/internal/syntax")).highlight(request.lines, request.pathOrLabel);
}
