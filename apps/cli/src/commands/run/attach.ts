/** Joins this terminal to an agent's, until Ctrl-] or the agent's exit. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { CueloopError } from "@cueloop/schema";
import { callingAgents } from "../../environment/calling-agents.ts";
import { withDaemon } from "../../connect.ts";
import { SCRIPT } from "../../environment/own-program.ts";
import { nameAsViewer, noScreenError } from "../../io/screens.ts";
import { outputFilter } from "./output-filter.ts";

/** Ctrl-], also as the kitty protocol and modifyOtherKeys send it. */
const LEAVE = /\x1d|\x1b\[93;5(:1)?u|\x1b\[27;5;93~/;
const ENTER = "\x1b[?1049h\x1b[H\x1b[2J";
/** Every mode that an agent may have set. */
const RESTORE =
  "\x1b[?2026l\x1b[<99u\x1b[>4;0m\x1b[?1;1000;1002;1003;1004;1006;2004;2031l\x1b[?7;25h\x1b[r\x1b[0m\x1b[0 q\x1b[?1049l";

/** Resolves to a line that says how it ended. */
export async function attachTerminal(name: string): Promise<string> {
  const { stdin, stdout } = process;
  nameAsViewer();
  const size = () => ({ cols: Math.max(stdout.columns || 80, 2), rows: Math.max(stdout.rows || 24, 2) });
  return withDaemon(async (client) => {
    if (!stdin.isTTY || !stdout.isTTY || (await callingAgents()).length > 0) {
      throw await noScreenError("Attaching", "To see the conversations, run: cueloop run list");
    }
    const { id } = await client.call("turn.attach", { id: name, ...size() });
    let farewell = "The daemon has stopped, and the agent with it.";
    client.onDisconnect(() => client.close());
    function leave(): void {
      farewell = `Left ${id}, which goes on. Come back with: cueloop run attach ${id}`;
      client.close();
    }
    // A call fails only once the connection is gone, which the loop below sees too.
    function onKeys(keys: string): void {
      const at = keys.search(LEAVE);
      const sent = client.call("turn.input", { data: at < 0 ? keys : keys.slice(0, at) }).catch(() => {});
      if (at >= 0) void sent.then(leave);
    }
    const onResize = () => void client.call("turn.resize", size()).catch(() => {});

    stdin.setRawMode(true).setEncoding("utf8").on("data", onKeys).resume();
    stdout.on("resize", onResize).write(ENTER);
    process.on("SIGTERM", leave);
    const shown = outputFilter();
    try {
      for (;;) {
        const news = await client.call("turn.output", {}, { timeoutMs: Infinity }).catch(() => undefined);
        if (!news) return farewell;
        if (news.ended) return `The agent of ${id} has ended.`;
        stdout.write(shown(news.data));
      }
    } finally {
      process.off("SIGTERM", leave);
      stdout.off("resize", onResize).write(RESTORE);
      stdin.off("data", onKeys).setRawMode(false).pause();
    }
  });
}

/** Attaches from inside another screen. A child process does it, so that no terminal mode or listener is left behind. */
export async function attachInChild(id: string, keyboard: number | "ignore"): Promise<void> {
  const argv = [SCRIPT, "run", "attach", id];
  const child = spawn(process.execPath, argv, { stdio: [keyboard, "inherit", "pipe"] });
  const [said, [code]] = await Promise.all([child.stderr && text(child.stderr), once(child, "close")]);
  if (code !== 0)
    throw new CueloopError("not_attached", said?.replace(/^cueloop: /, "").trim() || "Could not attach.");
}
