/** Recognises an agent from argv. Only what is being run counts, never an argument that it is given. */
import type { Profile } from "@cueloop/schema";
import { builtInProfiles } from "./profiles/index.ts";

export interface ForegroundProcess {
  argv: readonly string[];
}

export interface Recognised<P extends ForegroundProcess> {
  profile: Profile;
  /** The agent's own process, in preference to a launcher that started it. */
  process: P;
}

const SHELL = /^(sh|bash|zsh|fish|dash|ash|ksh|mksh|tcsh|csh|nu|xonsh|elvish|pwsh)$/;
const INTERPRETER = /^(node|nodejs|bun|deno|tsx|python[\d.]*|pypy[\d.]*)$/;
/** Programs whose first operand is the program to run. */
const LAUNCHER =
  /^(npx|pnpx|bunx|uvx|npm|pnpm|yarn|uv|pipx|poetry|env|exec|command|sudo|doas|nice|nohup|time|timeout|caffeinate|stdbuf|setsid)$/;
/** These run a program only after one of the verbs: `npm install cline` is no agent. */
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|uv|pipx|poetry)$/;
const RUN_VERB = /^(exec|x|dlx|run|tool)$/;
/** After these, `run` names a script of the project. Whatever that starts has a process of its own. */
const SCRIPT_RUNNER = /^(npm|pnpm|yarn)$/;
/** These flags identify a Node that a launcher has renamed, as Cursor's does. */
const NODE_FLAG = /^--(use-system-ca|max-old-space-size|enable-source-maps|no-warnings)\b/;
const INLINE_CODE = /^(-e|-c|-p|--eval|--print)$/;
const FLAG_WITH_VALUE =
  /^(-r|--require|--import|--loader|--env-file|-W|-X|-o|--rcfile|--package|--from|--with|--python|--spec|--user)$/;
const LAUNCHER_FLAG_WITH_VALUE = /^(-u|-p|-C)$/;
/** Settings and amounts that come before a launcher's program: `env A=1`, `timeout 5m`. */
const LAUNCHER_OPERAND = /^(\w+=|\d+[smhd]?$)/;
/** What a build adds to a name: a platform, perhaps cut short by macOS, a version, or Nix's wrapping. */
const BUILD_SUFFIX = /-(aarch64|arm64|x86_64|x64|linux|macos|darwin|unwrapped|wrapped|v?\d+\.\d).*$/;
/** A desktop application on macOS, such as Claude.app, may have the name of an agent, but with a capital. */
const DESKTOP_APPLICATION = /\.app\/Contents\/MacOS\/[A-Z][^/]*$/;
/** Wrappers in wrappers, as in `sudo env npx`, never go deeper in practice. */
const MAX_WRAPPERS = 6;

export function programName(path: string): string {
  return path
    .slice(path.lastIndexOf("/") + 1)
    .toLowerCase()
    .replace(/^[-.]+/, "")
    .replace(/\.(exe|[cm]?js|py|sh)$/, "")
    .replace(BUILD_SUFFIX, "");
}

/** A shell with no script: it is at its prompt, so whatever ran in it has ended. */
export function isInteractiveShell([program = "", ...rest]: readonly string[]): boolean {
  return (
    SHELL.test(programName(program)) && rest.every((word) => /^--?[a-z-]+$/.test(word) && !isDashC(word))
  );
}

const isDashC = (word: string) => /^-[a-z]{0,3}c$/.test(word);

/** Returns the argv that a wrapper runs, or undefined if this is not a wrapper. */
function unwrap([program = "", ...rest]: readonly string[]): readonly string[] | undefined {
  const name = programName(program);
  const launcher = LAUNCHER.test(name);
  const shell = SHELL.test(name);
  if (!launcher && !shell && !INTERPRETER.test(name)) return undefined;
  let mayRun = !PACKAGE_MANAGER.test(name);
  for (let at = 0; at < rest.length; at++) {
    const word = rest[at] ?? "";
    if (shell && isDashC(word)) {
      const script = rest.slice(at + 1).join(" ");
      // Any command of a list may be the running one, and that command has a process of its own.
      return /[;&|\n]/.test(script) ? undefined : ["env", ...script.trim().split(/\s+/)];
    }
    if (!launcher && !shell && INLINE_CODE.test(word)) return undefined;
    if (word === "run" && SCRIPT_RUNNER.test(name)) return undefined;
    if (FLAG_WITH_VALUE.test(word) || (launcher && LAUNCHER_FLAG_WITH_VALUE.test(word))) at++;
    else if (RUN_VERB.test(word)) mayRun = true;
    else if (!word.startsWith("-") && !(launcher && LAUNCHER_OPERAND.test(word))) {
      return mayRun ? [word.replace(/(?<=.)@[\w.^~-]*$/, ""), ...rest.slice(at + 1)] : undefined;
    }
  }
  return undefined;
}

const programs = new Map<string, string>();

/** The names are cached, because every process is compared with every Profile's commands. */
function commandProgram(command: string): string {
  if (!programs.has(command)) programs.set(command, programName(command));
  return programs.get(command) ?? command;
}

function profileOf([program = "", verb = ""]: readonly string[], profiles: readonly Profile[]) {
  if (DESKTOP_APPLICATION.test(program)) return undefined;
  const name = programName(program);
  const path = `/${program}/`;
  const profile =
    profiles.find(({ identity }) => identity.commands.some((command) => commandProgram(command) === name)) ??
    profiles.find(({ identity }) => identity.paths.some((part) => path.includes(`/${part}/`)));
  return profile?.identity.other_uses.includes(verb) ? undefined : profile;
}

function recognise(argv: readonly string[], profiles: readonly Profile[]) {
  // A program that renames itself, as npm does, has its whole command line in one word.
  let current: readonly string[] | undefined = /^[\w.-]+ /.test(argv[0] ?? "")
    ? argv.join(" ").split(" ")
    : argv;
  let launched = false;
  for (let depth = 0; current && depth <= MAX_WRAPPERS; depth++) {
    const inner = unwrap(current);
    const profile = inner ? undefined : profileOf(current, profiles);
    if (profile) return { profile, launched, args: current.slice(1) };
    launched ||= !INTERPRETER.test(programName(current[0] ?? ""));
    const rest: readonly string[] = current.slice(1);
    current = inner ?? (NODE_FLAG.test(rest[0] ?? "") ? unwrap(["node", ...rest]) : undefined);
  }
  return undefined;
}

/** Finds the agent among the processes of a terminal's foreground group, given parents first. */
export function recogniseProcess<P extends ForegroundProcess>(
  processes: readonly P[],
  profiles: readonly Profile[] = builtInProfiles,
): Recognised<P> | undefined {
  const found = processes.flatMap((process) => {
    const match = recognise(process.argv, profiles);
    return match ? [{ ...match, process }] : [];
  });
  // The outermost agent owns the screen; one that it runs as a tool does not.
  const best = found.find(({ profile, launched }) => profile === found[0]?.profile && !launched) ?? found[0];
  return best && { profile: best.profile, process: best.process };
}

/** Returns the arguments that are the agent's own, and not those of an interpreter or a launcher. */
export const argumentsOf = (profile: Profile, argv: readonly string[]): readonly string[] =>
  recognise(argv, [profile])?.args ?? [];

/** Whether a process is an agent or its shared server, and not a program such as `npx` that launches one. */
export function isAgentItself(
  { argv }: ForegroundProcess,
  profiles: readonly Profile[] = builtInProfiles,
): boolean {
  // Without its verb, a server has the agent's own name.
  return [argv, argv.slice(0, 1)].some((words) => recognise(words, profiles)?.launched === false);
}
