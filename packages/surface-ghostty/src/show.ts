/** Opens a Thread in Ghostty. The new terminal starts a shell, and the command is typed there. */
import { setTimeout as sleep } from "node:timers/promises";
import {
  CueloopError,
  errorMessage,
  type GhosttyHandle,
  printableLine,
  type SurfaceOutcome,
  type SurfaceRequest,
} from "@cueloop/schema";
import { type Handles, execLine, showOnce } from "@cueloop/surface";
import { rememberKeyboard } from "./keyboard.ts";
import { GIVEN, IN_FRONT, type Tell, tellGhostty } from "./osascript.ts";

const READY_MS = 5000;
const LOOK_EVERY_MS = 100;
/** A terminal has this name until its shell gives it a title, which some shells never do. */
const NO_TITLE = "👻";
const TITLE_MS = 1500;
/** The number of the error with which a terminal that has no shell refuses input. */
const NO_SHELL = "(-10000)";

interface Options {
  mode: "tab" | "pane" | "window";
  handles: Handles<GhosttyHandle>;
  /** Where `osascript` is looked for. */
  env?: NodeJS.ProcessEnv;
}

/** Terminals that embed Ghostty set its variables too, and a script would then drive the wrong application. */
export function isInGhostty(env: NodeJS.ProcessEnv = process.env): boolean {
  const application = env["__CFBundleIdentifier"] ?? "com.mitchellh.ghostty";
  const isEmbedded = Object.keys(env).some((name) => name.startsWith("CMUX_"));
  return env.TERM_PROGRAM === "ghostty" && application.startsWith("com.mitchellh.ghostty") && !isEmbedded;
}

/**
 * Focuses the Ghostty terminal that shows a Thread, or opens one. Throws `surface_unavailable` off macOS. For the
 * background, the keyboard is put back as soon as the new terminal exists, and before the review starts in it.
 */
export async function showInGhostty(
  request: SurfaceRequest,
  { mode, handles, env = process.env }: Options,
): Promise<SurfaceOutcome> {
  const tell: Tell = (statements, ...values) => tellGhostty(env, statements, ...values);
  const terminalIds = async () => (await tell(["get id of every terminal"])).split(", ").filter(Boolean);
  checkVersion(await tell(["get version"]));
  const line = execLine(request);

  /**
   * AppleScript's `new tab` can make a tab that never gets a shell. Ghostty's action is reliable, but does not return
   * the tab.
   */
  async function createTab(known: string[]): Promise<string> {
    await tell([`perform action "new_tab" on ${IN_FRONT}`]);
    const [made, ...others] = await until("Ghostty made no tab.", async () => {
      const added = (await terminalIds()).filter((id) => !known.includes(id));
      return added.length > 0 ? added : undefined;
    });
    if (made && others.length === 0) return made;
    throw new CueloopError("surface_failed", "Another tab opened at the same moment, so nothing was typed.");
  }

  async function createTerminal(): Promise<string> {
    const known = await terminalIds();
    if (mode === "window" || known.length === 0) {
      return tell(["set made to new window", "get id of focused terminal of selected tab of made"]);
    }
    if (mode === "tab") return createTab(known);
    return tell([`set made to split ${IN_FRONT} direction right`, "get id of made"]);
  }

  return showOnce(request.threadId, handles, {
    async focus({ terminalId }) {
      if (!(await terminalIds()).includes(terminalId)) return false;
      if (!request.background) await tell([`focus ${GIVEN}`], terminalId);
      return true;
    },

    async create() {
      const putBack = request.background ? await rememberKeyboard(tell) : undefined;
      return { terminalId: await createTerminal().finally(putBack) };
    },

    async start({ terminalId }) {
      const titleDeadline = performance.now() + TITLE_MS;
      await until("Ghostty's new terminal started no shell.", async () => {
        const name = await tell([`get name of ${GIVEN}`], terminalId);
        if ((name === "" || name === NO_TITLE) && performance.now() < titleDeadline) return undefined;
        return tell([`input text (item 2 of argv) to ${GIVEN}`], terminalId, line).catch((error: unknown) => {
          if (errorMessage(error).endsWith(NO_SHELL)) return undefined;
          throw error;
        });
      });
      await tell(
        [`send key "enter" to ${GIVEN}`, ...(request.background ? [] : [`focus ${GIVEN}`])],
        terminalId,
      );
    },

    close: ({ terminalId }) => tell([`close ${GIVEN}`], terminalId),
  });
}

function checkVersion(version: string): void {
  const [major = NaN, minor = NaN] = version.split(".").map(Number);
  // A build from the main branch gives a commit, not a number.
  if (!(major < 1 || (major === 1 && minor < 3))) return;
  throw new CueloopError("surface_unavailable", `Ghostty ${printableLine(version)} cannot be scripted.`, {
    hint: "Upgrade it to 1.3 or later.",
  });
}

async function until<T>(otherwise: string, look: () => Promise<T | undefined>): Promise<T> {
  for (const deadline = performance.now() + READY_MS; ; await sleep(LOOK_EVERY_MS)) {
    const isLast = performance.now() > deadline;
    const found = await look();
    if (found !== undefined) return found;
    if (isLast) throw new CueloopError("surface_failed", otherwise);
  }
}
