/** An opener that is given nothing new shows a Thread that is already there: the latest, or the one named. */
import type { DaemonClient } from "@cueloop/client";
import { CueloopError, type ThreadSummary } from "@cueloop/schema";
import { type ExitCode, usageError } from "./command.ts";
import { type OpenerFlags, presentThread } from "./opener.ts";

interface Kind {
  /** What a person calls it. */
  what: string;
  /** The command that would start one. */
  opener: string;
  has(artifact: ThreadSummary["artifact"]): boolean;
}

export const asksToReopen = ({ open, latest }: OpenerFlags, name: string | undefined) =>
  Boolean(open || latest || (name !== undefined && /^ses_\w+$/.test(name)));

export function reopenThread(flags: OpenerFlags, name: string | undefined, kind: Kind): Promise<ExitCode> {
  if (flags.latest && name !== undefined)
    throw usageError(`--latest cannot go with "${name}".`, "Leave one of them out.");
  const idle = (["new", "title", "addressed"] as const).find((flag) => flags[flag]);
  if (idle) {
    throw usageError(
      `--${idle} is for a ${kind.what} that you submit.`,
      `Leave it out, or submit one with: ${kind.opener}`,
    );
  }
  return presentThread(flags, (client) => find(client, name, kind));
}

/** A title names only a Thread with no verdict, so that a loose name never yields an old one's verdict. */
async function find(client: DaemonClient, name: string | undefined, kind: Kind): Promise<ThreadSummary> {
  const all = await client.call("session.list", { view: "summary" });
  const own = all.filter(({ artifact }) => kind.has(artifact));
  const pending = own.filter(({ status }) => status === "pending");
  const hint = `Open one with: ${kind.opener}`;
  if (name === undefined) {
    const latest = pending.at(-1);
    if (latest) return latest;
    throw new CueloopError("nothing_to_review", `No ${kind.what} is waiting for a review.`, { hint });
  }
  const words = name.toLowerCase();
  const [match, ...others] =
    [
      own.filter(({ id }) => id === name),
      pending.filter(({ title }) => title.toLowerCase() === words),
      pending.filter(({ title }) => title.toLowerCase().includes(words)),
    ].find((found) => found.length > 0) ?? [];
  if (!match) {
    const cause = `No ${kind.what} has the id "${name}", and none that is waiting has that in its title.`;
    throw new CueloopError("not_found", cause, { hint });
  }
  if (others.length === 0) return match;
  throw new CueloopError("invalid_params", `More than one ${kind.what} is called "${name}".`, {
    hint: ["Name one by its id:", ...[match, ...others].map(({ id, title }) => `  ${id}  ${title}`)].join(
      "\n",
    ),
  });
}
