/** The agents that were started with `cueloop wrap`. Each wrap owns its terminal, and is found by its socket. */
import fs from "node:fs";
import { findSent, colouredScreen, plainScreen, refused, sendPrompt } from "@cueloop/agent-terminal/internal";
import { mergeProfiles } from "@cueloop/agents";
import { checkOwnFolder, wrapFolder } from "@cueloop/config/internal";
import { type LoadedSettings, settingsReader } from "@cueloop/config/settings";
import { isRunning } from "@cueloop/processes";
import { type Surroundings, surroundingsOf, systemProcessTable } from "@cueloop/processes/internal";
import type { Clock } from "../../clock.ts";
import { WrapTyping } from "../../wraps/wrap-typing.ts";
import {
  EXITED_MS,
  type WrapContext,
  WrappedTerminal,
  type WrapSettings,
} from "../../wraps/wrapped-terminal.ts";
import { type AgentHost, GONE, type HostedAgent, UNKNOWN } from "../host.ts";
import { whereabouts } from "../whereabouts.ts";

interface WrapHostOptions {
  home: string;
  clock: Clock;
  isInPane: (agentPid: number) => boolean;
  onChange: () => void;
}

interface Wrap {
  terminal: WrappedTerminal;
  typing: WrapTyping;
  /** Those of the wrap's own process, which has the person's terminal. */
  surroundings?: Surroundings;
  firstLook?: Promise<unknown>;
}

export function wrapHost({ home, clock, isInPane, onChange }: WrapHostOptions): AgentHost {
  const folder = wrapFolder(home);
  /** By the pid of the wrap. */
  const wraps = new Map<number, Wrap>();
  const exited = new Map<string, HostedAgent>();
  let context: WrapContext | undefined;
  let isClosed = false;

  function connect(pid: number): void {
    context ??= { settings: wrapSettingsReader(), processes: systemProcessTable(), clock, onChange };
    const terminal = new WrappedTerminal(`${folder}/${pid}.sock`, context, () => {
      terminal.close();
      wraps.delete(pid);
      const { agent } = terminal;
      if (!agent || isClosed) return;
      // A Pane lists its own agent as exited.
      if (agent.pid === undefined || !isInPane(agent.pid))
        exited.set(agent.id, { ...agent, state: "done", reason: "exited", pid: undefined, hasDraft: false });
      clock.after(EXITED_MS, () => exited.delete(agent.id));
      onChange();
    });
    const wrap: Wrap = { terminal, typing: new WrapTyping(terminal) };
    const readSurroundings = async () => (wrap.surroundings = await surroundingsOf(pid));
    wrap.firstLook = Promise.allSettled([terminal.look(), readSurroundings()]);
    wraps.set(pid, wrap);
  }

  /** Connects to the wraps that are new, and removes the files of those that were killed. */
  async function findWraps(): Promise<void> {
    for (const name of isClosed ? [] : namesIn(folder)) {
      const [, digits, type] = /^([1-9]\d*)\.(sock|job)$/.exec(name) ?? [];
      const pid = Number(digits);
      if (!digits || wraps.has(pid)) continue;
      if (!isRunning(pid)) fs.rmSync(`${folder}/${name}`, { force: true });
      else if (type === "sock") connect(pid);
    }
    await Promise.all([...wraps.values()].flatMap(({ firstLook }) => firstLook ?? []));
  }
  const cancelFirstSearch = clock.after(0, () => void findWraps());

  const locate = (id: string | undefined) =>
    id === undefined ? undefined : [...wraps.values()].find(({ terminal }) => terminal.agent?.id === id);
  const list = () => [
    ...[...wraps.values()].flatMap(({ terminal }) => terminal.agent ?? []),
    ...exited.values(),
  ];

  return {
    list,

    async refresh(_caller, { findNew }) {
      if (findNew) await Promise.all([...wraps.values()].map(({ terminal }) => terminal.look()));
      await findWraps();
      return [...wraps]
        .filter(([, { terminal }]) => terminal.link.otherProtocol !== undefined)
        .map(([pid]) => `The cueloop wrap with pid ${pid} is of another version. Start its agent again.`);
    },

    bindings: {
      idOf: ({ wrap }) => wrap?.agentId,
      describe(id) {
        const agent = locate(id)?.terminal.agent;
        return agent && { kind: agent.kind, label: agent.name, pid: agent.pid, wrap: { agentId: id } };
      },
      async status({ wrap, pid }) {
        if (!locate(wrap?.agentId)) await findWraps();
        const agent = list().find(({ id }) => id === wrap?.agentId);
        // A wrap that was suspended before this daemon started has yet to say which agent it has.
        const mayBeSuspended = pid !== undefined && isRunning(pid) && wraps.size > 0;
        return agent ?? (mayBeSuspended ? UNKNOWN : GONE);
      },
    },

    async look(id) {
      await locate(id)?.terminal.look();
    },

    screen: (id, { colour } = {}) =>
      (colour ? colouredScreen : plainScreen)(locate(id)?.terminal.watch?.screen ?? "").replace(/ +$/gm, ""),

    snapshot: async (id) => locate(id)?.typing.lookForDialog(id) ?? refused("gone"),

    send: async (id, text, options = {}) =>
      locate(id)?.typing.withPrompt(id, (look) => sendPrompt(look, text, options)) ?? refused("gone"),

    async findSent(id, text, options) {
      const find = locate(id)?.typing.withPrompt(id, (look) =>
        findSent(look, text, { ...options, instance: id }),
      );
      const found = await find;
      return found?.type === "refused" ? undefined : found;
    },

    hint: ({ id, cwd }) => whereabouts(cwd, locate(id)?.surroundings),

    hasWork: () => wraps.size > 0,

    close() {
      isClosed = true;
      cancelFirstSearch();
      for (const { terminal } of wraps.values()) terminal.close();
    },
  };
}

function namesIn(folder: string): string[] {
  try {
    checkOwnFolder(folder);
    return fs.readdirSync(folder);
  } catch {
    // No wrap has run yet, or the folder is another user's and so holds none of ours.
    return [];
  }
}

function wrapSettingsReader(): () => WrapSettings {
  const read = settingsReader();
  let last: { loaded: LoadedSettings; settings: WrapSettings } | undefined;
  return () => {
    const loaded = read();
    const { agents, panes } = loaded.settings;
    if (last?.loaded !== loaded)
      last = { loaded, settings: { profiles: mergeProfiles(agents).profiles, excerpts: panes.excerpts } };
    return last.settings;
  };
}
