/** The table of commands. To add one, write its file under `commands/` and its line here. Each is loaded on use. */
import { dispatch } from "./command-line/dispatch.ts";
import { type Command, command, type ExitCode } from "./command.ts";
import { print, printJson } from "./io/output.ts";
import { VERSION } from "./environment/version.ts";

const COMMANDS: Record<string, () => Promise<Command>> = {
  diff: async () => (await import("./commands/diff.ts")).diff,
  plan: async () => (await import("./commands/document.ts")).plan,
  reply: async () => (await import("./commands/document.ts")).reply,
  prototype: async () => (await import("./commands/document.ts")).prototype,
  review: async () => (await import("./commands/pull-request.ts")).review,
  "review-post": async () => (await import("./commands/pull-request.ts")).reviewPost,
  "review-threads": async () => (await import("./commands/review-threads.ts")).reviewThreads,
  open: async () => (await import("./commands/open.ts")).open,
  export: async () => (await import("./commands/share.ts")).exportThread,
  import: async () => (await import("./commands/share.ts")).importThread,
  wait: async () => (await import("./commands/wait.ts")).wait,
  critique: async () => (await import("./commands/critique.ts")).critique,
  check: async () => (await import("./commands/check.ts")).check,
  run: async () => (await import("./commands/run.ts")).run,
  wrap: async () => (await import("./commands/wrap.ts")).wrap,
  session: async () => (await import("./commands/session.ts")).session,
  agents: async () => (await import("./commands/agents.ts")).agents,
  undo: async () => (await import("./commands/undo.ts")).undo,
  redo: async () => (await import("./commands/undo.ts")).redo,
  apply: async () => (await import("./commands/undo.ts")).apply,
  panes: async () => (await import("./commands/panes.ts")).panes,
  machines: async () => (await import("./commands/machines.ts")).machines,
  web: async () => (await import("./commands/web.ts")).web,
  mcp: async () => (await import("./commands/mcp.ts")).mcp,
  setup: async () => (await import("./commands/setup.ts")).setup,
  harness: async () => (await import("./commands/harness.ts")).harness,
  hook: async () => (await import("./commands/hook.ts")).hook,
  actions: async () => (await import("./commands/actions.ts")).actions,
  config: async () => (await import("./commands/config.ts")).config,
  doctor: async () => (await import("./commands/doctor.ts")).doctor,
  daemon: async () => (await import("./commands/daemon.ts")).daemon,
  completion: async () => (await import("./commands/completion.ts")).completion,
  update: async () => (await import("./commands/update.ts")).update,
  help: async () => (await import("./commands/help.ts")).help,
};

export const cueloop = command({
  summary: "See which coding agent needs you, review its work, and get your feedback back to it",
  details:
    "Each command has its own --help.\n" +
    "With no command it opens the inbox: the agents and the reviews that need you. With no terminal it prints them.\n" +
    "A REVIEW is named by its id, the start or the last part of that, or its title. Words of the title will do\n" +
    "while it has no verdict. A PANE is tmux's id for it: %12 or 12.\n" +
    "An AGENT is an id from cueloop agents, a PANE, a name that fits one agent, or self.\n" +
    "Exit codes: 0 success or approved, 1 failure, 2 bad usage, 3 changes requested, 4 a person is needed,\n" +
    "124 timed out, 130 interrupted.",
  verbs: COMMANDS,
  groups: {
    "Get started": ["setup", "doctor"],
    "Review an agent's work": ["diff", "plan", "reply", "prototype", "open", "check", "critique"],
    "Take changes back, or make your own": ["undo", "redo", "apply"],
    "Review with other people": ["review", "review-threads", "review-post", "export", "import"],
    "Watch your agents, here and elsewhere": ["agents", "panes", "wrap", "machines", "web"],
    "For scripts and agents": ["run", "wait", "session", "mcp", "hook", "harness"],
    "Look after cueloop": ["config", "actions", "daemon", "completion", "update", "help"],
  },
  flags: {
    json: { help: "print the agents and the reviews that need you, as JSON" },
    version: { short: "v", help: "print the version" },
  },
  examples: [
    "cueloop setup         # once: connect your agents and tmux",
    "cueloop diff          # review the work tree yourself",
    "cueloop diff --wait   # in an agent: ask for a review",
  ],
  async run({ flags: { json = false, version } }) {
    if (version) return json ? printJson({ version: VERSION }) : print(VERSION);
    return (await import("./commands/inbox.ts")).inbox(json);
  },
});

export async function runCommand(argv: string[]): Promise<ExitCode> {
  const [word = "-"] = argv;
  if (/^(?:\w[^/]*\/)?ses_/.test(word)) return dispatch(cueloop, ["open", ...argv], "cueloop");
  if (word.startsWith("-") || Object.hasOwn(COMMANDS, word)) return dispatch(cueloop, argv, "cueloop");
  return (await import("./commands/first-word.ts")).openOrSuggest(cueloop, argv);
}
