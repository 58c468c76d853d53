import { callerSocketPath, Tmux } from "@cueloop/tmux";

/** Copies the text and returns the notice to show. A terminal never says whether it took the text. */
export async function copy(text: string): Promise<string> {
  if (process.env.TMUX) {
    await new Tmux(callerSocketPath()).copy(text);
    return "Copied to tmux's buffer, and to the clipboard if tmux sets it.";
  }
  process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString("base64")}\x07`);
  return "Copied, if your terminal lets programs do that.";
}
