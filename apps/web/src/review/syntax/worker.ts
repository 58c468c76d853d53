/** The entry point of the worker that `highlighter.ts` starts. */
import { highlight, type HighlightRequest } from "@cueloop/view-model/internal/syntax";

addEventListener(
  "message",
  ({ data: { id, lines, pathOrLabel } }: MessageEvent<HighlightRequest & { id: number }>) => {
    void highlight(lines, pathOrLabel)
      // A grammar cannot be fetched while the daemon is out of reach, and the lines then stay plain.
      .catch(() => [])
      .then((marks) => postMessage({ id, marks }));
  },
);
