/** What setup adds to each program, and where that program keeps it. */
import fs from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { commandName, findProfile } from "@cueloop/agents";
import { OPENCODE_SETUP_PLUGIN, PI_SETUP_EXTENSION } from "@cueloop/agents/internal";
import { homePaths } from "@cueloop/config";
import { feedbackFolder } from "@cueloop/config/internal";
import { type SettingsKind, settingsOf } from "@cueloop/signals/internal";
import { codexConfig } from "./formats/codex-config.ts";
import { type Edit, MARK, ownFile } from "./edit.ts";
import { fromHome } from "./files.ts";
import { type Hook, hooksPart, jsonEdit, type JsonPart, serverPart } from "./formats/json-settings.ts";
import { cueloopArgv, onPath, shellLine, statusHookCommand } from "./launcher.ts";
import { claudeRules } from "./rules/claude.ts";
import { geminiRules } from "./rules/gemini.ts";
import { opencodeRules } from "./rules/opencode.ts";
import { SHELL_TARGETS } from "./shell-aliases.ts";
import { skill } from "./skill.ts";
import { tmuxEdits } from "./formats/tmux-conf.ts";

export interface SetupContext {
  home: string;
  env: NodeJS.ProcessEnv;
  /** How to run cueloop. */
  argv: string[];
  /** The folder of the files that hold long feedback. */
  feedback: string;
}

export interface Target {
  /** The first name is also the program's command. */
  names: [string, ...string[]];
  label: string;
  /** The program's folder of settings. If that exists, the program counts as installed. */
  folder(context: SetupContext): string;
  edits(folder: string, context: SetupContext): Edit[];
  /** Permission rules, which are added only when the person asks. An agent that needs none has none. */
  rules?(folder: string, context: SetupContext): Edit[];
}

/** Claude Code would end the plan gate after ten minutes. */
const GATE_TIMEOUT_SECONDS = 86_400;

const RULES = "permission rules";

const configHome = ({ env, home }: SetupContext) => env.XDG_CONFIG_HOME || `${home}/.config`;
const firstExisting = (usual: string, ...others: string[]) =>
  [usual, ...others].find((file) => fs.existsSync(file)) ?? usual;

/** Cline ends a command after 30 s, and Copilot then leaves it running and answers without its output. */
const SHORT_WAIT_SECONDS = 20;

const skillIn = (folder: string, { argv }: SetupContext, waitSeconds = 90): Edit => ({
  ...ownFile(path.join(folder, "skills/cueloop/SKILL.md"), "skill", skill(shellLine(argv), waitSeconds)),
  ownsFolder: true,
});

const marked = (script: string) => `// ${MARK}.\n${script}`;

const mcpServers = ({ argv }: SetupContext, more = {}) =>
  serverPart("mcpServers", argv, ([command, ...args]) => ({ command, args, ...more }));

/** OpenCode and Kilo read either of two files. The part is added to the one that exists, and removed from both. */
function opencodeEdits(
  kind: "opencode" | "kilo",
  { env, home }: SetupContext,
  holds: string,
  part: JsonPart,
): Edit[] {
  const configs = settingsOf(kind, env, home).serverFiles;
  const chosen = firstExisting(...configs);
  return configs.map((file) => {
    const edit = jsonEdit(file, holds, [part], { allowTrailingComma: true });
    return file === chosen ? edit : { ...edit, install: (text: string) => text };
  });
}

function profileOf(kind: SettingsKind) {
  const profile = findProfile(kind);
  if (!profile) throw new Error(`There is no profile ${kind}.`);
  return profile;
}

/** `more` holds what the agent's entry for a hook has besides its command. */
const statusHooks = (kind: SettingsKind, events: string[], more = {}): Hook[] =>
  events.map((event) => ({
    event,
    handler: { ...more, command: statusHookCommand(profileOf(kind), event) },
  }));

/** Takes an agent's names and label from its Profile. */
function agent(kind: SettingsKind): Omit<Target, "edits"> {
  const profile = profileOf(kind);
  return {
    names: [commandName(profile), kind],
    label: profile.label,
    folder: ({ env, home }) => settingsOf(kind, env, home).folder,
  };
}

/** These agents show their state with no hooks. `more` holds what their entry for a server needs besides its command. */
const withServerAndSkill = (kind: SettingsKind, more = {}, waitSeconds?: number): Target => ({
  ...agent(kind),
  edits: (folder, context) => [
    jsonEdit(settingsOf(kind, context.env, context.home).serverFiles[0], "MCP server", [
      mcpServers(context, more),
    ]),
    skillIn(folder, context, waitSeconds),
  ],
});

export const TARGETS: Target[] = [
  {
    ...agent("claude-code"),
    edits(folder, context) {
      const command = shellLine([...context.argv, "hook", "claude"]);
      const hooks = hooksPart([
        {
          event: "PermissionRequest",
          matcher: "ExitPlanMode",
          handler: { command, timeout: GATE_TIMEOUT_SECONDS },
        },
        ...statusHooks("claude-code", ["UserPromptSubmit", "Stop", "StopFailure"], { async: true }),
      ]);
      const [state] = settingsOf("claude-code", context.env, context.home).serverFiles;
      return [
        jsonEdit(path.join(folder, "settings.json"), "plan gate, status hooks", [hooks]),
        jsonEdit(state, "MCP server", [mcpServers(context, { type: "stdio" })]),
        skillIn(folder, context),
      ];
    },
    rules: (folder, { argv, feedback, home }) => [
      jsonEdit(path.join(folder, "settings.json"), RULES, [
        claudeRules(shellLine(argv), fromHome(feedback, home)),
      ]),
    ],
  },
  {
    // Codex gets no rules: it calls the MCP tools unasked, and a rule would take a command out of its sandbox.
    ...agent("codex"),
    edits(folder, context) {
      const hooks = hooksPart(statusHooks("codex", ["UserPromptSubmit", "Stop", "Interrupt"]));
      return [
        {
          ...jsonEdit(path.join(folder, "hooks.json"), "status hooks", [hooks]),
          notice:
            'At its next start, Codex stops at "Hooks need review". Trust cueloop\'s three hooks there, or go on without them.',
        },
        codexConfig(path.join(folder, "config.toml"), context.argv),
        skillIn(folder, context),
      ];
    },
  },
  {
    ...agent("gemini-cli"),
    edits(folder, context) {
      const events = ["BeforeAgent", "Notification", "AfterAgent"];
      const hooks = hooksPart(statusHooks("gemini-cli", events, { name: "cueloop" }));
      return [
        jsonEdit(path.join(folder, "settings.json"), "status hooks, MCP server", [
          hooks,
          mcpServers(context),
        ]),
        skillIn(folder, context),
      ];
    },
    rules: (folder, { argv, feedback }) => [
      ownFile(path.join(folder, "policies/cueloop.toml"), RULES, geminiRules(shellLine(argv), feedback)),
    ],
  },
  {
    ...agent("opencode"),
    edits(folder, context) {
      const server = serverPart("mcp", context.argv, (command) => ({ type: "local", command }));
      return [
        ownFile(path.join(folder, "plugins/cueloop.js"), "plugin", marked(OPENCODE_SETUP_PLUGIN)),
        ...opencodeEdits("opencode", context, "MCP server", server),
        skillIn(folder, context),
      ];
    },
    rules: (_, context) =>
      opencodeEdits("opencode", context, RULES, opencodeRules(fromHome(context.feedback, context.home))),
  },
  {
    ...agent("pi"),
    edits: (folder, context) => [
      ownFile(path.join(folder, "extensions/cueloop.js"), "extension", marked(PI_SETUP_EXTENSION)),
      jsonEdit(path.join(folder, "mcp.json"), "MCP server", [mcpServers(context, { exposure: "direct" })]),
      skillIn(folder, context),
    ],
  },
  withServerAndSkill("copilot", { type: "local", tools: ["*"] }, SHORT_WAIT_SECONDS),
  withServerAndSkill("qwen-code"),
  // Cline's hub starts one MCP server for every terminal, which could not tell whose work it was asked about.
  { ...agent("cline-cli"), edits: (folder, context) => [skillIn(folder, context, SHORT_WAIT_SECONDS)] },
  {
    ...agent("kilo"),
    edits(folder, context) {
      const server = serverPart("mcp", context.argv, (command) => ({ type: "local", command }));
      return [...opencodeEdits("kilo", context, "MCP server", server), skillIn(folder, context)];
    },
  },
  {
    names: ["tmux"],
    label: "tmux",
    folder: (context) => `${configHome(context)}/tmux`,
    edits: (folder, context) =>
      tmuxEdits(
        firstExisting(path.join(context.home, ".tmux.conf"), path.join(folder, "tmux.conf")),
        context,
      ),
  },
];

export const NAMEABLE_TARGETS = [...TARGETS, ...SHELL_TARGETS];

export const currentSetupContext = (): SetupContext => ({
  home: homedir(),
  env: process.env,
  argv: cueloopArgv(process.env),
  feedback: feedbackFolder(homePaths().home),
});

export const installedTargets = (context: SetupContext): Target[] =>
  TARGETS.filter((target) => fs.existsSync(target.folder(context)) || onPath(target.names[0], context.env));

export const editsOf = (target: Target, context: SetupContext): Edit[] =>
  target.edits(path.resolve(target.folder(context)), context);

export const rulesOf = (target: Target, context: SetupContext): Edit[] =>
  target.rules?.(path.resolve(target.folder(context)), context) ?? [];
