/** What every command that opens a Thread shares: its flags, and what happens once the Thread exists. */
import type { DaemonClient } from "@cueloop/client";
import type { Binding, SourceWarning, ThreadSummary } from "@cueloop/schema";
import { type ChangesAbout, waitCommand } from "@cueloop/schema/internal";
import { ADDRESSED_FLAG, addressedIds } from "./addressed.ts";
import { type BindTarget, bindTarget, PANE_FLAG } from "./binding.ts";
import { callingAgents } from "../environment/calling-agents.ts";
import { type ExitCode, usageError, type Values } from "../command.ts";
import { EXIT } from "../command-line/exit-codes.ts";
import { print, printJson, say } from "../io/output.ts";
import { withProgress } from "../io/progress.ts";
import { canShowScreen, howToOpen, openAndShow, showThread } from "../io/screens.ts";
import { TIMEOUT_FLAG, timeoutOf } from "../command-line/timeout.ts";
import { openSource, printWarnings, type SourceRequest } from "./sources.ts";
import { waitWithin } from "./timed-wait.ts";
import { printVerdict } from "./verdict.ts";

export const OPENER_FLAGS = {
  "no-tui": { help: "create or find the review, and print only its id" },
  wait: { help: "wait for the verdict, print the feedback, and exit 0 (approved) or 3" },
  json: {
    help: "show no screen, and print the review's summary; with --wait, what cueloop wait --json does",
  },
  ...TIMEOUT_FLAG,
  ...PANE_FLAG,
  latest: { help: "submit nothing, and show the latest one that has no verdict" },
  open: { help: "submit nothing, and take the argument for a review's id, or words of its title" },
  new: { help: "start a new review, though this has one already" },
  title: { value: "TEXT", help: "what the inbox calls it" },
  ...ADDRESSED_FLAG,
} as const;

/** `by` is a flag of `cueloop diff` alone. */
export type OpenerFlags = Values<typeof OPENER_FLAGS> & { by?: string };

interface Found {
  thread: ThreadSummary;
  binding: Binding | null;
  warnings?: SourceWarning[];
  about?: ChangesAbout;
}

/** Gives the Thread, and binds it to the target if there is one. */
type Find = (client: DaemonClient, bindTo: BindTarget | undefined) => Promise<Found>;

/** `activity` is what the progress line says. Bad flags and unreadable input are found before a daemon is started. */
export async function openThread(
  flags: OpenerFlags,
  activity: string,
  readSource: () => SourceRequest | Promise<SourceRequest>,
): Promise<ExitCode> {
  checkFlags(flags);
  const request = {
    source: await readSource(),
    cwd: process.cwd(),
    meta: flags.title ? { title: flags.title } : {},
    thread: flags.new ? "new" : "by-source",
    addressedAnnotationIds: addressedIds(flags),
    view: "summary",
  } as const;
  const open: Find = (client, bindTo) => openSource(client, { ...request, bindTo });
  return presentThread(flags, open, activity);
}

/** `activity` is given when `find` opens a Source, which can take a while. */
export async function presentThread(flags: OpenerFlags, find: Find, activity?: string): Promise<ExitCode> {
  const code = await waitWithin(checkFlags(flags), async (client, timeoutMs) => {
    const { pane, json, "no-tui": quiet } = flags;
    const isPerson = await canShowScreen();
    const shows = !quiet && !json && !flags.wait && isPerson;
    // At a screen the caller is the person. A verdict that is about to be printed needs no other way to its agent.
    const unless = flags.wait ? "resolved" : undefined;
    const bindTo = shows && pane === undefined ? undefined : ({ ...bindTarget(pane), unless } as const);
    const found = () => find(client, bindTo);
    if (shows && activity) return openAndShow(client, activity, async () => (await found()).thread.id);
    const {
      thread,
      binding,
      warnings = [],
      about,
    } = await (activity ? withProgress(activity, found) : found());
    const { id, status } = thread;
    if (shows) return showThread(client, id);
    printWarnings(warnings);
    if (about) (await import("./notices.ts")).printNotices(about);
    if (json && !flags.wait) printJson(thread);
    else if (!json && (quiet || !flags.wait)) print(id);
    if (status === "resolved") say("Nothing has changed since the verdict, so that verdict stands.");
    else if (!quiet && !isPerson) {
      const shown = await (await import("../surface/open-surface.ts")).openSurface(client, thread);
      say(flags.wait ? `Waiting for a verdict. ${shown}` : shown);
      if (!flags.wait && pane === undefined) await sayNextStep(id, binding !== null, flags.by !== undefined);
    } else if (flags.wait) say(`Waiting for a verdict. ${howToOpen(id)}`);
    return flags.wait ? printVerdict(client, id, { timeoutMs, json }) : EXIT.success;
  });
  return code ?? EXIT.timedOut;
}

/** Only an agent is told. One that cueloop can reach has no need to wait, and takes no prompt while it does. */
async function sayNextStep(id: string, isBound: boolean, isByAgent: boolean): Promise<void> {
  const isAgent = (await callingAgents()).length > 0;
  // A review of an agent's changes is bound to that agent, though a script may have opened it.
  if (isBound && (isAgent || !isByAgent))
    say("End your turn now. The verdict will come to you as a message.");
  else if (isAgent) say(`To wait for the verdict, run: ${waitCommand(id)}`);
}

function checkFlags(flags: OpenerFlags): number {
  if (flags.timeout !== undefined && !flags.wait)
    throw usageError("--timeout is for --wait.", "Add --wait, or leave it out.");
  return timeoutOf(flags);
}
