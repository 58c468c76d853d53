/** Works out what to start for a request. Two requests with one `key` can be served by the same process. */
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { builtInProfiles, findProfile } from "@cueloop/agents";
import { drivableAgentNames } from "@cueloop/agents/internal";
import { CueloopError, errorCode, errorMessage, type Profile, type TurnRequest } from "@cueloop/schema";
import type { Driving } from "@cueloop/schema/internal";
import which from "which";
import { quoted } from "../result.ts";

export type DrivenProfile = Profile & { run: Driving };

export interface Launch {
  /** Undefined for a program that is run with `--command`. */
  profile: DrivenProfile | undefined;
  /** The Profile's kind, or `command`. */
  kind: string;
  label: string;
  file: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  key: string;
}

/** Variables that describe the caller's terminal and shell, which the agent is not in. */
const SURROUNDINGS =
  /^(_|SHLVL|PWD|OLDPWD|COLUMNS|LINES|TERM|TERMCAP|TERM_PROGRAM(_VERSION)?|TERM_SESSION_ID|TMUX|TMUX_PANE|STY|WINDOWID|(ZELLIJ|HERDR|KITTY|WEZTERM|ITERM|GHOSTTY)(_\w+)?|(CUELOOP_RUN|OCP)_\w+)$/;
/** Whether an agent sets this variable for its tools. `AI_AGENT` is common to several. */
function marksChild(name: string, profiles: readonly Profile[]): boolean {
  const matches = (known: string) =>
    known.endsWith("*") ? name.startsWith(known.slice(0, -1)) : name === known;
  return name === "AI_AGENT" || profiles.some(({ identity }) => identity.tool_env.some(matches));
}

export function drivenProfile(name: string, profiles: readonly Profile[]): DrivenProfile {
  const profile = findProfile(name, profiles);
  if (profile?.run) return { ...profile, run: profile.run };
  const known = drivableAgentNames(profiles);
  const cause = profile
    ? `The profile of ${profile.label} has no [run] table.`
    : `There is no agent "${quoted(name)}".`;
  throw new CueloopError("unknown_agent", cause, {
    hint: `Use one of ${known.join(", ")}, or drive any program with --command.`,
  });
}

export function realFolder(cwd: string): string {
  try {
    const real = fs.realpathSync.native(`${cwd}/.`);
    fs.accessSync(real, fs.constants.X_OK);
    return real;
  } catch (error) {
    const causes: Record<string, string> = { ENOENT: "it does not exist", ENOTDIR: "it is no folder" };
    const cause = causes[errorCode(error) ?? ""] ?? quoted(errorMessage(error));
    throw new CueloopError("bad_cwd", `An agent cannot work in ${quoted(cwd)}: ${cause}.`, {
      hint: "Run it from a folder that exists, or name one with --cwd.",
    });
  }
}

function findProgram(name: string, cwd: string, searchPath = "/usr/bin:/bin"): string {
  // Relative names and folders count from the Turn's folder, and not from this process's.
  const folders = searchPath.split(path.delimiter).map((folder) => path.resolve(cwd, folder));
  const program = name.includes("/") ? path.resolve(cwd, name) : name;
  const found = which.sync(program, { path: folders.join(path.delimiter), nothrow: true });
  if (found) return found;
  const cause = name.includes("/") ? "is no program that can be run" : "is not on the PATH";
  throw new CueloopError("agent_not_found", `${quoted(name)} ${cause}.`, {
    hint: "Install it, or give its path with --bin.",
  });
}

/** The flags of agents for which `cueloop run` has one of the same name and meaning. */
const OWN_FLAGS =
  "--output-format --json-schema --max-turns --resume --continue --session-id --fork-session".split(" ");

const nameOf = (arg: string) => arg.replace(/=.*/s, "");

function refusedFlag(flag: string, cause: string): CueloopError {
  const remedy = OWN_FLAGS.includes(nameOf(flag))
    ? `cueloop run has its own ${nameOf(flag)}: put it before the --.`
    : "Leave it out.";
  return new CueloopError("refused_flag", `${quoted(flag)} ${cause}.`, {
    hint: `${remedy} To pass it anyway: --no-daemon --allow-any-flag`,
  });
}

export function refuseFlags({ label, run }: DrivenProfile, args: readonly string[]): void {
  const isRefused = (arg: string, at: number) =>
    // A bare word is a subcommand only in first place; later it is some flag's value.
    (arg.startsWith("-") || at === 0) && run.refused_flags.includes(nameOf(arg));
  const flag =
    args.find(isRefused) ?? run.refused_settings?.find((name) => args.some((arg) => arg.includes(name)));
  if (flag !== undefined) throw refusedFlag(flag, `would keep cueloop from driving ${label}`);
  const ignored = args.find((arg) => run.print_only_flags?.includes(nameOf(arg)));
  if (ignored !== undefined)
    throw refusedFlag(ignored, `works only in the print mode of ${label}, and would be ignored here`);
}

export function resolveLaunch(
  request: TurnRequest,
  profile: DrivenProfile | undefined,
  cwd: string,
  profiles: readonly Profile[],
): Launch {
  const [program = "", ...programArgs] = request.command ?? [request.bin ?? profile?.run.command];
  const file = findProgram(program, cwd, request.env.PATH);
  const { model } = request;
  const modelArgs = (model && profile?.run.model?.map((arg) => arg.replace("{model}", () => model))) || [];
  const args = [...programArgs, ...modelArgs, ...(request.args ?? [])];
  // The caller may be running under an agent that it has left out of `profiles`.
  const everyAgent = [...builtInProfiles, ...profiles];
  const kept = Object.entries(request.env)
    .filter(
      ([name]) =>
        !SURROUNDINGS.test(name) && !marksChild(name, everyAgent) && !profile?.run.unset_env.includes(name),
    )
    .sort(([a], [b]) => (a < b ? -1 : 1));
  // An upgrade changes the binary under the same name.
  const binary = [fs.realpathSync.native(file), fs.statSync(file).mtimeMs];
  return {
    profile,
    kind: profile?.kind ?? "command",
    label: profile?.label ?? quoted(path.basename(program)),
    file,
    args,
    cwd,
    env: Object.fromEntries(kept),
    key: createHash("sha256")
      .update(JSON.stringify([cwd, binary, args, kept, profile]))
      .digest("hex"),
  };
}
