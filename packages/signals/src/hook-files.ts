/**
 * A status hook is a line of `sh`, so that a turn starts no Node. It leaves what it was told in `hooks/PARENT.EVENT`
 * under cueloop's home, and the daemon makes a report of that. Without a daemon, each agent's last events wait there,
 * and a hook that finds many files removes those of the processes that have ended.
 *
 * NUL bytes divide a file into its format, the agent's kind, any number of `NAME=VALUE`, and the hook's JSON.
 */
import fs from "node:fs";
import path from "node:path";
import { isRunning } from "@cueloop/processes";
import { errorCode, type Profile } from "@cueloop/schema";
import { commandVariables, reportHookEvent } from "./hook-report.ts";

const FORMAT = "1";
const FOLDER = "hooks";
/** The hook writes a file of this kind first, under its own process id, and then renames it. */
const UNFINISHED = ".new";
/** A daemon keeps the folder empty, so only a hook that runs without one pays for the sweep. */
const SWEEP_FROM_FILES = 100;

/**
 * Returns the script, which prints nothing and always exits 0. Gemini CLI fills in `$NAME` and `${NAME:-…}` when it reads
 * its settings, with no regard for quotes, so the home is found with neither.
 */
export function statusHookScript(profile: Profile, event: string): string {
  const names = commandVariables(profile);
  const variables = (names.length > 0 ? ["PWD", ...names] : []).map((name) => `"${name}=$${name}"`);
  const write = `printf "%s\\0" ${[FORMAT, profile.kind, ...variables].join(" ")}; cat`;
  const ended = 'for hook_file in "$@"; do kill -0 "${hook_file%%.*}" || echo "$hook_file"; done';
  // `echo` and `xargs` read backslashes, quotes and spaces, so only names that a hook gives may reach `rm`.
  const ownNames = 'grep -Ex "[0-9]+[.][A-Za-z0-9_-]+"';
  return [
    "exec 2>/dev/null",
    "umask 077",
    'set -- "${CUELOOP_HOME-}"',
    '[ "$1" ] || set -- ~/.cueloop',
    `set -- "$1/${FOLDER}"`,
    '[ -d "$1" ] || mkdir -p "$1"',
    `(${write}) >"$1/$$${UNFINISHED}" && mv -f "$1/$$${UNFINISHED}" "$1/$PPID.${event}"`,
    'cd "$1" >/dev/null || exit 0',
    "set -- [0-9]*.*",
    `[ $# -lt ${SWEEP_FROM_FILES} ] || ${ended} | ${ownNames} | xargs rm -f`,
    "exit 0",
  ].join("; ");
}

function takeFile(home: string, file: string, parent: number): void {
  const at = fs.statSync(file).mtimeMs;
  const [format, agent = "", ...rest] = fs.readFileSync(file, "utf8").split("\0");
  if (format !== FORMAT) return;
  const input: unknown = JSON.parse(rest.pop() ?? "");
  const env = Object.fromEntries(rest.map((entry) => entry.split(/=(.*)/s, 2)));
  reportHookEvent(home, { agent, input, parent, at, env });
}

/** Takes the files that are there, and then each as it comes. Returns the way to stop. */
export function followHookFiles(home: string, onError: (error: unknown) => void): () => void {
  const folder = path.join(home, FOLDER);
  // A file is moved before it is read, so that the hook's next one cannot be removed in its place.
  const taken = path.join(folder, "taken");
  let watcher: fs.FSWatcher | undefined;

  function takeAll(): void {
    const changedAt = (name: string) =>
      fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const names = fs.readdirSync(folder).filter((name) => /^\d+\./.test(name));
    for (const name of names.toSorted((a, b) => changedAt(a) - changedAt(b))) {
      const file = path.join(folder, name);
      if (!isRunning(parseInt(name))) fs.rmSync(file, { force: true });
      else if (!name.endsWith(UNFINISHED)) {
        try {
          fs.renameSync(file, taken);
          takeFile(home, taken, parseInt(name));
        } catch (error) {
          onError(error);
        }
      }
    }
    fs.rmSync(taken, { force: true });
  }

  function watch(): void {
    watcher?.close();
    // This fails if the home is gone, which must not be made again.
    if (!fs.existsSync(folder)) fs.mkdirSync(folder, { mode: 0o700 });
    watcher = fs.watch(folder, (_, name) => guarded(name === FOLDER ? watch : takeAll));
    watcher.on("error", onError).unref();
    takeAll();
  }

  function guarded(step: () => void): void {
    try {
      step();
    } catch (error) {
      if (errorCode(error) !== "ENOENT") onError(error);
    }
  }

  guarded(watch);
  return () => watcher?.close();
}
