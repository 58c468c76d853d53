import fs from "node:fs";
import path from "node:path";

/** What describes the user and the machine, as opposed to one shell, pane, project or agent. */
const KEPT =
  /^(?:HOME|USER|LOGNAME|PATH|LANG|TZ|DISPLAY|WAYLAND_DISPLAY|DBUS_SESSION_BUS_ADDRESS|LD_LIBRARY_PATH|TMUX_TMPDIR|GH_CONFIG_DIR|JJ_CONFIG|(?:LC|XDG|CUELOOP|ILMARI|OCP)_\w+)$/;
/** These paths are relative to the caller's folder, and the daemon runs in another folder. */
const PATHS = ["CUELOOP_CONFIG", "CUELOOP_PANES_SOCKET_PATH", "ILMARI_SOCKET_PATH", "GIT_CONFIG_GLOBAL"];

/** Snapshots have no opener, and need the user's ignore rules. A tool that points this at /dev/null speaks only for itself. */
const namesGitSettings = (name: string, value = "") =>
  name === "GIT_CONFIG_GLOBAL" && fs.existsSync(value) && fs.statSync(value).isFile();

/** The environment that a daemon may keep from whichever command happened to start it. */
export function daemonEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env)
      .filter(([name, value]) => KEPT.test(name) || namesGitSettings(name, value))
      .map(([name, value]) => [name, PATHS.includes(name) && value?.trim() ? path.resolve(value) : value]),
  );
}
