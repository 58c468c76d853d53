/** Takes the terminal for one review. */
import type { DaemonClient } from "@cueloop/client";
import { loadSettings } from "@cueloop/config/settings";
import type { FirstFiles } from "@cueloop/protocol/internal";
import type { Exit } from "../screen.ts";
import { type Device, withTerminal } from "../terminal/terminal.ts";
import { showFirstFiles } from "./first-files.ts";

/** The first files are painted without the code that takes keys and calls the daemon. */
const loadRun = () => import("./run.ts");

export interface ReviewOptions {
  /** A terminal other than this process's own. */
  device?: Device;
  /** Texts that the caller has already, by their content ids. They are not fetched. */
  texts?: ReadonlyMap<string, string>;
  /** Called just before the screen takes the terminal. */
  onLoaded?: () => void;
}

/** Shows one Thread until the person leaves. */
export async function showReview(
  client: DaemonClient,
  threadId: string,
  options: ReviewOptions = {},
): Promise<Exit> {
  const { device, texts, onLoaded } = options;
  const { fetchReview, runReview } = await loadRun();
  const review = await fetchReview(client, threadId, device?.env, texts);
  onLoaded?.();
  return withTerminal(review.settings, device, (terminal) => runReview(client, terminal, review));
}

/** Shows a Thread that the daemon is still opening, beginning with its first files if those come. */
export async function showOpeningReview(
  client: DaemonClient,
  opening: { threadId: Promise<string>; firstFiles: Promise<FirstFiles | null> },
  options: Omit<ReviewOptions, "texts"> = {},
): Promise<Exit> {
  const { device, onLoaded } = options;
  const files = await Promise.race([opening.firstFiles, opening.threadId.then(() => null)]);
  const ready = () => Promise.all([opening.threadId, loadRun()]);
  if (!files) return showReview(client, (await ready())[0], options);
  const loaded = loadSettings({ env: device?.env, cwd: files.repoRoot });
  onLoaded?.();
  return withTerminal(loaded.settings, device, (terminal) =>
    showFirstFiles(terminal, files, loaded, {
      review: ready().then(([id, { fetchReview }]) => fetchReview(client, id, device?.env)),
      run: async (lent, review) => (await loadRun()).runReview(client, lent, review, { isPainted: true }),
    }),
  );
}
