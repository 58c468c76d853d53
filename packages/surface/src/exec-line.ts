import { CueloopError, printableLine, type SurfaceRequest } from "@cueloop/schema";
import { shellWord } from "@cueloop/schema/internal";

/**
 * What to type at a new shell's prompt, for terminals that start only shells. It means the same to sh, bash, zsh and
 * fish. The program replaces the shell, so the place closes when it ends.
 */
export function execLine({
  argv,
  env = {},
  cwd,
}: Pick<SurfaceRequest, "argv" | "env"> & { cwd?: string }): string {
  const settings = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const run = `exec ${["env", ...settings, ...argv].map(quote).join(" ")}`;
  // The space keeps it out of most histories. A folder that cannot be typed is not worth the whole Surface.
  return cwd === undefined || CONTROL.test(cwd) ? ` ${run}` : ` cd ${quote(cwd)}; ${run}`;
}

/** A line editor acts on these, inside quotes too. */
const CONTROL = /\p{Cc}/u;

function quote(word: string): string {
  if (CONTROL.test(word)) {
    throw new CueloopError("surface_failed", `${printableLine(word)} cannot be typed into a shell.`, {
      hint: "Use a path with no control characters.",
    });
  }
  return shellWord(word);
}
