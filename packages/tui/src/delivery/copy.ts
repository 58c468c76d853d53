import { spawnSync } from "node:child_process";
import { callerSocketPath, Tmux } from "@cueloop/tmux";

/** Copies the text and returns the notice to show. A terminal never says whether it took the text. */
export async function copy(text: string): Promise<string> {
  if (process.env.TMUX) await new Tmux(callerSocketPath()).copy(text);
  // Terminal.app lets no program set the clipboard. Over ssh, pbcopy would fill that of the wrong machine.
  const env = { ...process.env, LC_ALL: "en_US.UTF-8" };
  if (!process.env.SSH_CONNECTION && spawnSync("pbcopy", { input: text, env, timeout: 2000 }).status === 0)
    return "Copied to the clipboard.";
  if (process.env.TMUX) return "Copied to tmux's buffer, and to the clipboard if tmux sets it.";
  process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString("base64")}\x07`);
  return "Copied, if your terminal lets programs do that.";
}
