/** The table of commands. Each is loaded only when it is used. */
import { type Command, examplesOf, type ExitCode, usageError } from "./command.ts";
import { print, table } from "./output.ts";
import { VERSION } from "./version.ts";

const COMMANDS: Record<string, () => Promise<Command>> = {
  diff: async () => (await import("./commands/diff.ts")).diff,
  plan: async () => (await import("./commands/document.ts")).plan,
  reply: async () => (await import("./commands/document.ts")).reply,
  prototype: async () => (await import("./commands/document.ts")).prototype,
  review: async () => (await import("./commands/pull-request.ts")).review,
  "review-post": async () => (await import("./commands/pull-request.ts")).reviewPost,
  export: async () => (await import("./commands/share.ts")).exportThread,
  import: async () => (await import("./commands/share.ts")).importThread,
  wait: async () => (await import("./commands/wait.ts")).wait,
  run: async () => (await import("./commands/run.ts")).run,
  session: async () => (await import("./commands/session.ts")).session,
  panes: async () => (await import("./commands/panes.ts")).panes,
  mcp: async () => (await import("./commands/mcp.ts")).mcp,
  setup: async () => (await import("./commands/setup.ts")).setup,
  harness: async () => (await import("./commands/harness.ts")).harness,
  hook: async () => (await import("./commands/hook.ts")).hook,
  actions: async () => (await import("./commands/actions.ts")).actions,
  config: async () => (await import("./commands/config.ts")).config,
  doctor: async () => (await import("./commands/doctor.ts")).doctor,
  daemon: async () => (await import("./commands/daemon.ts")).daemon,
};

export async function runCommand(argv: string[]): Promise<ExitCode> {
  const [word = "", ...rest] = argv;
  const load = Object.hasOwn(COMMANDS, word) ? COMMANDS[word] : undefined;
  if (load) return (await load()).run(rest, `cueloop ${word}`);
  if (word === "--version" || word === "-v") return print(VERSION);
  if (word === "help" && rest.length > 0) return runCommand([...rest, "--help"]);
  if (word === "--help" || word === "-h" || word === "help") return print(await overview());
  if (word.startsWith("ses_")) return (await import("./commands/thread.ts")).thread.run(argv, "cueloop");
  if (argv.length === 0) return (await import("./commands/inbox.ts")).inbox();
  throw usageError(
    `There is no ${word.startsWith("-") ? "flag" : "command"} "${word}".`,
    "See: cueloop --help",
  );
}

async function overview(): Promise<string> {
  const rows = await Promise.all(
    Object.entries(COMMANDS).map(async ([name, load]) => [name, (await load()).summary]),
  );
  return [
    "Usage: cueloop [COMMAND]",
    "Review a coding agent's work in the terminal, and get your feedback back to it.",
    `Commands, each with --help:\n${table([["(none)", "Open the inbox"], ["ses_…", "Open that Thread"], ...rows], "  ")}`,
    examplesOf([
      "cueloop diff          # review the work tree yourself",
      "cueloop diff --wait   # in an agent: ask for a review",
    ]),
    "Exit codes: 0 success or approved, 1 failure, 2 bad usage, 3 changes requested,\n4 a person is needed, 124 timed out, 130 interrupted.",
  ].join("\n\n");
}
