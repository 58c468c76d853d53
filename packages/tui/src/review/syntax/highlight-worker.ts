/** The entry point of the thread that `highlighter.ts` starts. A fault ends it. */
import { parentPort } from "node:worker_threads";
import { highlight, type HighlightRequest } from "@cueloop/view-model/internal/syntax";

parentPort?.on("message", ({ lines, pathOrLabel }: HighlightRequest) => {
  void highlight(lines, pathOrLabel).then((marks) => parentPort?.postMessage(marks));
});
