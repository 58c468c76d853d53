/** The entry point of the thread that `highlighter.ts` starts. A fault ends it. */
import { parentPort } from "node:worker_threads";
import { highlight } from "./highlight.ts";

export interface HighlightRequest {
  lines: string[];
  pathOrLabel: string;
}

parentPort?.on("message", ({ lines, pathOrLabel }: HighlightRequest) => {
  void highlight(lines, pathOrLabel).then((marks) => parentPort?.postMessage(marks));
});
