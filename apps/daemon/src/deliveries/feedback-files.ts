/** The files that hold the whole of feedback that an agent was handed in short: `feedback/THREAD/MESSAGE.md`. */
import fs from "node:fs";
import path from "node:path";
import { feedbackFolder } from "@cueloop/config/internal";
import { errorMessage } from "@cueloop/schema";
import type { Log } from "../log.ts";
import type { ThreadService } from "../threads/thread-service.ts";

const folderOf = (home: string, threadId: string) => path.join(feedbackFolder(home), threadId);

/** The id of an imported Message can be any text. */
export function feedbackFile(home: string, threadId: string, messageId: string): string {
  return path.join(folderOf(home, threadId), `${messageId.replace(/\W/g, "_").slice(0, 100)}.md`);
}

/** An agent may be reading the file when it is written again, so it is replaced whole. */
export function writeFeedbackFile(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  fs.writeFileSync(`${file}.new`, text, { mode: 0o600, flush: true });
  fs.renameSync(`${file}.new`, file);
}

/** From now on, a Thread's files go when it does. */
export function removeFeedbackFiles(threads: ThreadService, home: string, log: Log): void {
  threads.onChange((id, record) => {
    if (record) return;
    try {
      fs.rmSync(folderOf(home, id), { recursive: true, force: true });
    } catch (error) {
      log(`cannot remove the feedback files of ${id}: ${errorMessage(error)}`);
    }
  });
}
