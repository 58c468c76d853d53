import fs from "node:fs";
import path from "node:path";

/** Where tmux puts its server when given neither `-S` nor `-L`. */
export function defaultSocketPath(env: NodeJS.ProcessEnv = process.env): string {
  const parent = env.TMUX_TMPDIR && fs.existsSync(env.TMUX_TMPDIR) ? env.TMUX_TMPDIR : "/tmp";
  return path.join(fs.realpathSync(parent), `tmux-${process.getuid?.() ?? 0}`, "default");
}

/** The server that a bare `tmux` would reach from this environment. */
export function callerSocketPath(env: NodeJS.ProcessEnv = process.env): string {
  const inside = env.TMUX?.replace(/,-?\d+,-?\d+$/, "");
  return inside ? path.resolve(inside) : defaultSocketPath(env);
}
