/** Opens the review screen's pure state on a Thread that `@cueloop/review` holds in memory. */
import { loadSettings } from "@cueloop/config/settings";
import * as review from "@cueloop/review/internal";
import { ContentLoader } from "@cueloop/view-model/internal";
import { openTerminalReview } from "../src/review/open.ts";

const SETTINGS = loadSettings({ env: { HOME: "/nonexistent" } }).settings;

let ids = 0;
export const context = {
  texts: review.inlineTexts,
  now: "2026-01-01T00:00:00.000Z",
  newId: (prefix) => `${prefix}_${ids++}`,
};

export const aRecord = (type, content) =>
  review.createThread(
    { workspace: { repoRoot: "/shop", branch: "main" }, artifact: { type, content, meta: {} } },
    context,
  );

export function loadRecord(record) {
  const thread = review.toDiscussion(record, context.texts);
  const loader = new ContentLoader({
    thread: async () => thread,
    async content({ revision = thread.revision, workingCopy }) {
      const contentId = workingCopy ? thread.workingCopyId : thread.rounds[revision - 1].contentId;
      return { contentId, content: context.texts.get(contentId) };
    },
  });
  return loader.load();
}

export async function openScreen(record, size = { cols: 80, rows: 16 }) {
  return openTerminalReview(await loadRecord(record), { settings: SETTINGS, warnings: [] }, size);
}
