/** One line on stderr that says what is taking a while, if stderr is a terminal. */
import { isatty } from "node:tty";
import { showStatus } from "./output.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
/** Work that is over sooner would only make the line flicker. */
const QUIET_FRAMES = 4;

export function startProgress(activity: () => string): () => void {
  const startedAt = Date.now();
  let frame = 0;
  const timer = setInterval(() => {
    if (++frame < QUIET_FRAMES) return;
    if (!isatty(2) || process.env.TERM === "dumb") return clearInterval(timer);
    const seconds = Math.floor((Date.now() - startedAt) / 1000);
    showStatus(`${FRAMES[frame % FRAMES.length]} ${activity()} · ${seconds}s`);
  }, FRAME_MS).unref();
  return () => {
    clearInterval(timer);
    showStatus("");
  };
}

export function withProgress<T>(activity: string, work: () => Promise<T>): Promise<T> {
  return work().finally(startProgress(() => activity));
}
