/** Shows the first files of a diff as the review will, until the daemon has captured and stored the rest. */
import type { FirstFiles } from "@cueloop/protocol/internal";
import type { ThreadDiscussion } from "@cueloop/schema";
import { patchContent } from "@cueloop/view-model/internal";
import { relayout, type ReviewState, withNotice } from "@cueloop/view-model/internal/screen";
import { type Exit, exitFor, isInterrupt } from "../screen.ts";
import type { Terminal, TerminalEvent } from "../terminal/terminal.ts";
import { openTerminalReview } from "./open.ts";
import { view } from "./view.ts";

/** A notice that went away sooner would only flicker. */
const NOTICE_AFTER_MS = 300;

function threadToBe({ repoRoot, title }: FirstFiles): ThreadDiscussion {
  const now = new Date().toISOString();
  return {
    view: "discussion",
    id: "",
    title,
    workspace: { repoRoot, branch: "" },
    artifact: { type: "diff", meta: {} },
    status: "pending",
    revision: 1,
    contentId: "",
    rounds: [{ revision: 1, contentId: "", submittedAt: now, verdict: null }],
    message: null,
    delivered: false,
    awaited: false,
    openComments: 0,
    annotations: [],
    participants: [],
    drafts: [],
    curation: [],
    viewedPaths: [],
    createdAt: now,
    updatedAt: now,
  };
}

/** Paints the files until `review` is there, and then hands the terminal to `run`, with the keys that were typed ahead. */
export async function showFirstFiles<Review>(
  terminal: Terminal,
  files: FirstFiles,
  settings: Parameters<typeof openTerminalReview>[1],
  next: { review: Promise<Review>; run: (terminal: Terminal, review: Review) => Promise<Exit> },
): Promise<Exit> {
  const loaded = { thread: threadToBe(files), content: patchContent(files.content) };
  let state = openTerminalReview(loaded, settings, terminal.size());
  const paint = (changed: ReviewState) => terminal.paint(view((state = changed)));
  paint(state);

  const typedAhead: TerminalEvent[] = [];
  const ended = new Promise<Exit>((resolve) =>
    terminal.listen((event) => {
      if (event.type === "resize") paint(relayout(state, { size: terminal.size() }));
      else if (event.type === "ending" || isInterrupt(event)) resolve(exitFor(event));
      else typedAhead.push(event);
    }),
  );
  const slow = setTimeout(
    () =>
      paint(withNotice(state, "Reading the other files… Keys will be taken when this is done.", "accent")),
    NOTICE_AFTER_MS,
  );
  const first = await Promise.race([ended, next.review.then((review) => ({ review }))]).finally(() =>
    clearTimeout(slow),
  );
  if (!("review" in first)) return first;

  const listen: Terminal["listen"] = (listener) => {
    terminal.listen(listener);
    queueMicrotask(() => typedAhead.splice(0).forEach(listener));
  };
  return next.run({ ...terminal, listen }, first.review);
}
