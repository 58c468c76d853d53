/** Sends diagrams to the worker, one at a time. The worker and Mermaid are loaded for the first. */
import type { DiagramRequest, DiagramResult } from "./mermaid-worker.ts";

/** Laying out a graph can take very long. The time to load Mermaid does not count. */
const TIME_LIMIT_MS = 20_000;

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

function nextMessage(from: Worker, limitMs?: number): Promise<DiagramResult> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return new Promise<DiagramResult>((resolve, reject) => {
    from.onmessage = ({ data }: MessageEvent<DiagramResult>) => resolve(data);
    from.onerror = () => reject(new Error("Mermaid could not be loaded. Reload the page to try again."));
    if (limitMs)
      timer = setTimeout(() => reject(new Error(`It took more than ${limitMs / 1000} s.`)), limitMs);
  }).finally(() => clearTimeout(timer));
}

async function draw(request: DiagramRequest): Promise<DiagramResult> {
  try {
    if (!worker) await nextMessage((worker = new Worker(new URL("mermaid-worker.ts", import.meta.url))));
    worker.postMessage(request);
    return await nextMessage(worker, TIME_LIMIT_MS);
  } catch (error) {
    worker?.terminate();
    worker = undefined;
    return { error: (error as Error).message };
  }
}

export function drawDiagram(request: DiagramRequest): Promise<DiagramResult> {
  const result = queue.then(() => draw(request));
  queue = result;
  return result;
}
