import { spawn } from "node:child_process";
import { once } from "node:events";
import { errorMessage } from "@cueloop/schema";
import { warn } from "../../io/output.ts";

/** Returns the program that opens a link, or undefined where the person would not see its window. */
export function browserProgram(env: NodeJS.ProcessEnv): string | undefined {
  // By convention this variable is a list of programs, the best first.
  if (env.BROWSER) return env.BROWSER.split(":")[0];
  if (env.SSH_CONNECTION) return undefined;
  if (process.platform === "darwin") return "open";
  return env.DISPLAY || env.WAYLAND_DISPLAY ? "xdg-open" : undefined;
}

export async function openInBrowser(program: string, url: string): Promise<void> {
  const child = spawn(program, [url], { detached: true, stdio: "ignore" });
  child.unref();
  await once(child, "spawn").catch((error: unknown) =>
    warn(`Could not open a browser: ${errorMessage(error)}`, "Open the link yourself, or set BROWSER."),
  );
}
