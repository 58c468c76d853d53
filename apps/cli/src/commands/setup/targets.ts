/** What setup adds to each program, and where that program keeps it. */
import fs from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { commandName, findProfile } from "@cueloop/agents";
import { homePaths } from "@cueloop/config";
import { feedbackFolder } from "@cueloop/config/internal";
import { type SettingsKind, settingsOf } from "@cueloop/signals/internal";
import { codexConfig } from "./codex-config.ts";
import { type Edit, ownFile } from "./edit.ts";
import { OPENCODE_PLUGIN, PI_EXTENSION } from "./extensions.ts";
import { fromHome } from "./files.ts";
import { hooksPart, jsonEdit, type Part, serverPart } from "./json-settings.ts";
import { cueloopArgv, detached, onPath, shellLine } from "./launcher.ts";
import { claudeRules } from "./rules/claude.ts";
import { geminiRules } from "./rules/gemini.ts";
import { opencodeRules } from "./rules/opencode.ts";
import { skill } from "./skill.ts";
import { tmuxConf } from "./tmux-conf.ts";

export interface World {
  home: string;
  env: NodeJS.ProcessEnv;
  /** How to run cueloop. */
  argv: string[];
  /** The folder of the files that hold long feedback. */
  feedback: string;
}

export interface Target {
  /** The first is also its command. */
  names: [string, ...string[]];
  label: string;
  /** Its folder of settings. If that is there, so is the program. */
  folder(world: World): string;
  edits(folder: string, world: World): Edit[];
  /** Permission rules, which are added only when the person asks. An agent that needs none has none. */
  rules?(folder: string, world: World): Edit[];
}

/** Claude Code would end the plan gate after ten minutes. */
const GATE_TIMEOUT_SECONDS = 86_400;

const RULES = "permission rules";

const configHome = ({ env, home }: World) => env.XDG_CONFIG_HOME || `${home}/.config`;
const firstThere = (usual: string, ...others: string[]) =>
  [usual, ...others].find((file) => fs.existsSync(file)) ?? usual;

const skillIn = (folder: string, { argv }: World): Edit => ({
  ...ownFile(path.join(folder, "skills/cueloop/SKILL.md"), "skill", skill(shellLine(argv))),
  ownsFolder: true,
});

const mcpServers = ({ argv }: World, more = {}) =>
  serverPart("mcpServers", argv, ([command, ...args]) => ({ command, args, ...more }));

/** OpenCode reads either of two files. The part goes into the one that is there, and comes out of both. */
function opencodeEdits({ env, home }: World, holds: string, part: Part): Edit[] {
  const configs = settingsOf("opencode", env, home).serverFiles;
  const chosen = firstThere(...configs);
  return configs.map((file) => {
    const edit = jsonEdit(file, holds, [part], { allowTrailingComma: true });
    return file === chosen ? edit : { ...edit, install: (text: string) => text };
  });
}

/** An agent's names are its Profile's. */
function agent(kind: SettingsKind): Omit<Target, "edits"> {
  const profile = findProfile(kind);
  if (!profile) throw new Error(`There is no Profile ${kind}.`);
  return {
    names: [commandName(profile), kind],
    label: profile.label,
    folder: ({ env, home }) => settingsOf(kind, env, home).folder,
  };
}

export const TARGETS: Target[] = [
  {
    ...agent("claude-code"),
    edits(folder, world) {
      const command = shellLine([...world.argv, "hook", "claude"]);
      const handler = { command, async: true };
      const hooks = hooksPart([
        {
          event: "PermissionRequest",
          matcher: "ExitPlanMode",
          handler: { command, timeout: GATE_TIMEOUT_SECONDS },
        },
        ...["UserPromptSubmit", "Stop", "StopFailure"].map((event) => ({ event, handler })),
      ]);
      const [state] = settingsOf("claude-code", world.env, world.home).serverFiles;
      return [
        jsonEdit(path.join(folder, "settings.json"), "plan gate, status hooks", [hooks]),
        jsonEdit(state, "MCP server", [mcpServers(world, { type: "stdio" })]),
        skillIn(folder, world),
      ];
    },
    rules: (folder, { argv, feedback, home }) => [
      jsonEdit(path.join(folder, "settings.json"), RULES, [
        claudeRules(shellLine(argv), fromHome(feedback, home)),
      ]),
    ],
  },
  {
    // It gets no rules: it calls the MCP tools unasked, and a rule would take a command out of its sandbox.
    ...agent("codex"),
    edits(folder, world) {
      const handler = { command: detached([...world.argv, "hook", "codex"]) };
      const hooks = hooksPart(["UserPromptSubmit", "Stop", "Interrupt"].map((event) => ({ event, handler })));
      return [
        {
          ...jsonEdit(path.join(folder, "hooks.json"), "status hooks", [hooks]),
          notice:
            'At its next start, Codex stops at "Hooks need review". Trust cueloop\'s three hooks there, or go on without them.',
        },
        codexConfig(path.join(folder, "config.toml"), world.argv),
        skillIn(folder, world),
      ];
    },
  },
  {
    ...agent("gemini-cli"),
    edits(folder, world) {
      const handler = { name: "cueloop", command: detached([...world.argv, "hook", "gemini"]) };
      const hooks = hooksPart(
        ["BeforeAgent", "Notification", "AfterAgent"].map((event) => ({ event, handler })),
      );
      return [
        jsonEdit(path.join(folder, "settings.json"), "status hooks, MCP server", [hooks, mcpServers(world)]),
        skillIn(folder, world),
      ];
    },
    rules: (folder, { argv, feedback }) => [
      ownFile(path.join(folder, "policies/cueloop.toml"), RULES, geminiRules(shellLine(argv), feedback)),
    ],
  },
  {
    ...agent("opencode"),
    edits(folder, world) {
      const server = serverPart("mcp", world.argv, (command) => ({ type: "local", command }));
      return [
        ownFile(path.join(folder, "plugins/cueloop.js"), "plugin", OPENCODE_PLUGIN),
        ...opencodeEdits(world, "MCP server", server),
        skillIn(folder, world),
      ];
    },
    rules: (_, world) => opencodeEdits(world, RULES, opencodeRules(fromHome(world.feedback, world.home))),
  },
  {
    ...agent("pi"),
    edits: (folder, world) => [
      ownFile(path.join(folder, "extensions/cueloop.js"), "extension", PI_EXTENSION),
      jsonEdit(path.join(folder, "mcp.json"), "MCP server", [mcpServers(world, { exposure: "direct" })]),
      skillIn(folder, world),
    ],
  },
  {
    names: ["tmux"],
    label: "tmux",
    folder: (world) => `${configHome(world)}/tmux`,
    edits: (folder, { home, argv }) => [
      tmuxConf(firstThere(path.join(home, ".tmux.conf"), path.join(folder, "tmux.conf")), argv),
    ],
  },
];

export const thisWorld = (): World => ({
  home: homedir(),
  env: process.env,
  argv: cueloopArgv(process.env),
  feedback: feedbackFolder(homePaths().home),
});

export const installedTargets = (world: World): Target[] =>
  TARGETS.filter((target) => fs.existsSync(target.folder(world)) || onPath(target.names[0], world.env));

export const editsOf = (target: Target, world: World): Edit[] =>
  target.edits(path.resolve(target.folder(world)), world);

export const rulesOf = (target: Target, world: World): Edit[] =>
  target.rules?.(path.resolve(target.folder(world)), world) ?? [];
