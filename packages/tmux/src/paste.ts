/**
 * Types into one pane through a buffer, so that text is never read as key names. The server checks the target in
 * the same call that pastes: a paste into a dead pane ends tmux 3.3 and all its sessions.
 */
import { randomUUID } from "node:crypto";
import { checkedPaneId, hasFlag, runTmux, type Server } from "./run-tmux.ts";

export interface PasteTarget {
  id: string;
  /** The pane's first process, which differs after a respawn or a restart of the server. */
  pid: number;
  /** The foreground command that the pane must still have. */
  command?: string;
}

const OUTCOMES = ["pasted", "gone", "other-command", "input-off", "copy-mode"] as const;
export type PasteOutcome = (typeof OUTCOMES)[number];

/** Inside one paste, this ends it and starts the next. */
export const NEXT_PASTE = "\x1b[201~\x1b[200~";

/** A tmux that has `-S` shows control codes in a paste as text unless it is given that. */
export async function verbatimFlag(server: Server): Promise<string> {
  return (await hasFlag(server, "pasteb", "S")) ? "S" : "";
}

interface Paste {
  bytes: string;
  flags: string;
  /** In copy mode a paste loses its brackets. */
  inMode: "refuse" | "leave" | "ignore";
}

export async function guardedPaste(
  server: Server,
  { id, pid, command }: PasteTarget,
  { bytes, flags, inMode }: Paste,
): Promise<PasteOutcome> {
  const target = `-t ${checkedPaneId(id)}`;
  const buffer = `cueloop-${randomUUID()}`;
  const refusals: [PasteOutcome, string | false][] = [
    ["gone", `#{!=:#{pane_id}/#{pane_pid}/#{pane_dead},${id}/${pid}/0}`],
    [
      "other-command",
      command !== undefined && `#{!=:${plainName("#{pane_current_command}")},${plain(command)}}`,
    ],
    ["input-off", "#{pane_input_off}"],
    ["copy-mode", inMode === "refuse" && "#{pane_in_mode}"],
  ];
  const paste = `paste-buffer -d ${flags} -b ${buffer} ${target} ; display-message -p pasted`;
  const guarded = refusals.reduceRight(
    (otherwise, [outcome, condition]) =>
      condition
        ? `if-shell -F ${target} '${condition}' { delete-buffer -b ${buffer} ; display-message -p ${outcome} } { ${otherwise} }`
        : otherwise,
    inMode === "leave" ? `copy-mode -q ${target} ; ${paste}` : paste,
  );
  // The buffer comes from the client, so a server that wakes after the time limit has nothing to paste.
  const args = ["load-buffer", "-b", buffer, "-", ";", "if-shell", "-F", "1", guarded];
  const answer = (await runTmux(server, args, bytes)).trim();
  return OUTCOMES.find((outcome) => outcome === answer) ?? "gone";
}

/** A name is compared by its ASCII letters and digits, which are all that is safe inside a format. */
const plain = (name: string) => name.replace(/[^A-Za-z0-9]/g, "");
const plainName = (format: string) => `#{s/[^A-Za-z0-9]//:${format}}`;
