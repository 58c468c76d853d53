/** All that cueloop asks of a tmux server. The files beside this one build the commands and read the answers. */
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { CueloopError, printableLine, type SurfaceOutcome, type SurfaceRequest } from "@cueloop/schema";
import { shellWord, typeable } from "@cueloop/schema/internal";
import {
  type CaptureRequest,
  captureScript,
  completed,
  type Listing,
  listingScript,
  parseListing,
  parseScreens,
} from "./listing.ts";
import { guardedPaste, NEXT_PASTE, type PasteOutcome, type PasteTarget, verbatimFlag } from "./paste.ts";
import {
  attachTmux,
  DEFAULT_TIMEOUT_MS,
  checkedPaneId,
  literal,
  runTmux,
  tmuxFailed,
  tryTmux,
  type Server,
} from "./run-tmux.ts";
import { defaultSocketPath } from "./socket-path.ts";
import { findSurface, isInPopup, showInPane, showInPopup, type SurfacePlace } from "./surface.ts";

/** A healthy server lists and captures 300 panes in a tenth of this. */
/** Long enough to read a line; tmux's own default is 750 ms. */
const MESSAGE_MS = 4_000;
/** Wider than a status line, and far below the size limit of a tmux command. */
const MAX_MESSAGE_CHARS = 500;

const newToken = () => `Q${randomBytes(6).toString("hex")}`;

/** One tmux server, named by its socket. It holds nothing open, so there is nothing to close. */
export class Tmux {
  readonly socketPath: string;
  readonly #server: Server;

  constructor(socketPath: string, { timeoutMs = DEFAULT_TIMEOUT_MS }: { timeoutMs?: number } = {}) {
    this.socketPath = socketPath;
    this.#server = { socketPath, timeoutMs };
  }

  /** How a person or a script reaches this server: `tmux`, with `-S` unless it is the user's default. */
  argv(env: NodeJS.ProcessEnv = process.env): string[] {
    return this.socketPath === defaultSocketPath(env) ? ["tmux"] : ["tmux", "-S", this.socketPath];
  }

  /** Every pane and client, and the screens asked for, from one tmux process. */
  async list(request: CaptureRequest = {}): Promise<Listing> {
    const token = newToken();
    const { stdout, failure } = await tryTmux(
      this.#server,
      ["source-file", "-"],
      listingScript(token, request),
    );
    const listing = parseListing(token, stdout);
    if (!listing) throw tmuxFailed(this.#server, failure);
    const { reuse, ...afresh } = request;
    return reuse ? (completed(listing, reuse) ?? this.list(afresh)) : listing;
  }

  /** The visible rows of each pane, with colour codes. A pane that has vanished is absent. */
  async capture(ids: readonly string[]): Promise<Map<string, string>> {
    if (ids.length === 0) return new Map();
    const token = newToken();
    const { stdout } = await tryTmux(this.#server, ["source-file", "-"], captureScript(token, ids));
    return parseScreens(token, stdout);
  }

  /** Shows a pane in the client that shows `from` (the caller's own pane), or else in the one used last. */
  async focus(id: string, { from }: { from?: string } = {}): Promise<void> {
    checkedPaneId(id);
    const { panes, clients } = await this.list();
    if (!panes.some((pane) => pane.id === id)) {
      throw new CueloopError("pane_not_found", `tmux has no pane ${id}.`, {
        hint: "`cueloop panes` lists them.",
      });
    }
    const client = clients.find(({ paneId }) => paneId === from) ?? clients[0];
    if (!client) {
      const attach = [...this.argv(), "attach", "-t", id].map(shellWord).join(" ");
      throw new CueloopError("no_tmux_client", "No terminal is attached to that tmux server.", {
        hint: `Attach one with: ${printableLine(attach)}`,
      });
    }
    await runTmux(this.#server, ["switch-client", "-c", literal(client.name), "-t", id]);
  }

  /**
   * Opens a Thread's Surface, or makes the one that is open the current pane of its session. A popup always takes
   * the keyboard, so a request for the background gets a window in its place.
   */
  async showSurface(request: SurfaceRequest, { mode, from }: SurfacePlace): Promise<SurfaceOutcome> {
    if (mode !== "popup") return showInPane(this.#server, request, { mode, from });
    if (request.background) {
      if (await isInPopup(this.#server, request)) return "focused";
      return showInPane(this.#server, request, { mode: "window", from });
    }
    const terminals = (await this.list()).clients.filter(({ tty }) => tty !== "");
    const client = terminals.find(({ paneId }) => paneId === from) ?? terminals[0];
    if (client) return showInPopup(this.#server, request, client);
    throw new CueloopError("no_tmux_client", "No terminal is attached to tmux, and a popup needs one.");
  }

  /**
   * Tells the person of a Surface in the background. The next key clears a message, so the bell also rings in the
   * Surface's own pane, which marks its window in the status line until they have been there.
   * @internal
   */
  async announceSurface(
    request: SurfaceRequest,
    { bell, message }: { bell: boolean; message?: string },
  ): Promise<void> {
    const surface = await findSurface(this.#server, request);
    if (bell) await Promise.all([this.ringBell(), surface && ring(surface.tty)]);
    if (message) await this.showMessage(surface ? `${message} (window ${surface.window})` : message);
  }

  /** Attaches this process's terminal at a pane. Resolves to tmux's exit code once the person has detached. */
  attach(id: string): Promise<number> {
    return attachTmux(this.#server, checkedPaneId(id));
  }

  /** Puts a line on the status line of every attached client. tmux 3.2 reaches only the one that was used last. */
  async showMessage(text: string): Promise<void> {
    // tmux would expand both formats and strftime, and `#(…)` runs a command.
    const line = printableLine(text.slice(0, MAX_MESSAGE_CHARS)).replace(/[#%]/g, "$&$&");
    const { clients } = await this.list();
    const show = ["display-message", "-d", String(MESSAGE_MS)];
    // A client that has just left needs no message, so a failed command is no fault.
    const results = await Promise.all(
      clients.map(({ name }) => tryTmux(this.#server, [...show, "-c", literal(name), "--", literal(line)])),
    );
    // In tmux 3.2, -c takes no value. With no client named, tmux chooses the one that was used last.
    if (results.some(({ failure }) => failure?.startsWith("usage:"))) {
      await tryTmux(this.#server, [...show, "--", literal(line)]);
    }
  }

  /** Rings the bell of every attached terminal. */
  async ringBell(): Promise<void> {
    await Promise.all((await this.list()).clients.map(({ tty }) => ring(tty)));
  }

  /** Reads a global option, such as `@name`. Resolves to undefined when it is unset or empty. */
  async getOption(name: string): Promise<string | undefined> {
    const value = await runTmux(this.#server, ["show-options", "-gqv", checkedOption(name)]);
    return value.replace(/\n$/, "") || undefined;
  }

  /** Sets a global option, or with no value unsets it. */
  async setOption(name: string, value: string | undefined): Promise<void> {
    const option = checkedOption(name);
    const args = value === undefined ? ["-gu", option] : ["-g", "--", option, literal(value)];
    await runTmux(this.#server, ["set-option", ...args]);
  }

  /**
   * Sets a global variable that formats can read, and that no new pane is given.
   * @internal
   */
  async setHiddenVariable(name: string, value: string): Promise<void> {
    await runTmux(this.#server, ["set-environment", "-gh", "--", literal(name), literal(value)]);
  }

  /** Puts text in a new buffer, and on the clipboard where tmux is set to do that. */
  async copy(text: string): Promise<void> {
    await runTmux(this.#server, ["load-buffer", "-w", "-"], text);
  }

  /**
   * Pastes text, bracketed if the program asked for that. It does not know what the program is showing. A list goes
   * as that many pastes in one write, and is only for a program that takes brackets.
   */
  async paste(
    target: PasteTarget,
    text: string | string[],
    { leaveCopyMode = false } = {},
  ): Promise<PasteOutcome> {
    const pieces = [text].flat().map(typeable).filter(Boolean);
    const bytes = pieces.join(NEXT_PASTE);
    if (bytes === "") {
      throw new CueloopError("invalid_params", "There is no text to paste.", { hint: "Give some text." });
    }
    // -r keeps LF: as CR, it would submit each line in a program that takes no brackets.
    return guardedPaste(this.#server, target, {
      bytes,
      flags: `-pr${pieces.length > 1 ? await verbatimFlag(this.#server) : ""}`,
      inMode: leaveCopyMode ? "leave" : "refuse",
    });
  }

  /** Presses Enter in that pane alone, also in copy mode and when its window's panes are synchronized. */
  pressEnter(target: PasteTarget): Promise<PasteOutcome> {
    return guardedPaste(this.#server, target, { bytes: "\r", flags: "-r", inMode: "ignore" });
  }

  /**
   * Does the same with any key, given as the bytes that a terminal sends for it.
   * @internal
   */
  async press(target: PasteTarget, bytes: string): Promise<PasteOutcome> {
    if (bytes === "\r") return this.pressEnter(target);
    const flags = `-r${await verbatimFlag(this.#server)}`;
    return guardedPaste(this.#server, target, { bytes, flags, inMode: "ignore" });
  }
}

async function ring(tty: string): Promise<void> {
  if (!tty.startsWith("/dev/")) return;
  const { O_WRONLY, O_NOCTTY, O_NONBLOCK } = fs.constants;
  // A terminal that has just closed, or is not reading, gets no bell.
  await fs.promises.writeFile(tty, "\x07", { flag: O_WRONLY | O_NOCTTY | O_NONBLOCK }).catch(() => {});
}

/** tmux expands formats in an option's name. */
function checkedOption(name: string): string {
  if (/^@?\w[\w-]*$/.test(name)) return name;
  throw new CueloopError("invalid_params", `“${printableLine(name)}” is not the name of a tmux option.`, {
    hint: "Use letters, digits, dashes and underscores, after @ for an option of your own.",
  });
}
