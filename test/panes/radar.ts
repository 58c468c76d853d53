/** The built `cueloop`, called from inside a private tmux server in which fake agents run. */
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { aFakeAgent, aTmuxServer, type TestTmux } from "@cueloop/testkit";
import { expect } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

/** `config` is TOML that follows `[panes]`. Looks come quickly, so that tests do. */
export function aRadar({ config = "", env = {}, refresh = "100ms" } = {}) {
  const cueloop = aCueloop({ env });
  const tmux = aTmuxServer(cueloop.env);
  Object.assign(cueloop.env, { TMUX: `${tmux.socket},1,0` });

  const configFile = path.join(cueloop.dir, ".config/cueloop/config.toml");
  fs.mkdirSync(path.dirname(configFile), { recursive: true });
  function configure(toml: string): void {
    fs.writeFileSync(`${configFile}.new`, `[panes]\n${refresh && `refresh = "${refresh}"`}\n${toml}`);
    fs.renameSync(`${configFile}.new`, configFile);
  }
  configure(config);

  async function agent({ cwd = "/", signal = false, server = tmux }: AgentOptions = {}) {
    const fake = aFakeAgent(signal ? { home: cueloop.dir } : {});
    const pane = server.open([fake.command], { cwd });
    // tmux would rename the window by itself, at a moment of its own choosing.
    server.run("rename-window", "-t", pane.id, "work");
    await pane.shows("for shortcuts");
    return { ...pane, ...fake, prompt: (words: string) => pane.type(`${words}\r`) };
  }

  /** A person's terminal, attached to the session of that pane. */
  async function attach({ id }: { id: string }, size = { cols: 120, rows: 36 }) {
    const outer = aTmuxServer(cueloop.env);
    const terminal = outer.open(
      ["env", "-u", "TMUX", "tmux", "-u", "-S", tmux.socket, "attach", "-t", id],
      size,
    );
    const showing = () => tmux.run("list-clients", "-F", "#{pane_id}").trim();
    await expect.poll(showing).toBe(id);
    return { ...terminal, showing };
  }

  const socketPath = (server = tmux) => server.run("show", "-gqv", "@cueloop_socket_path").trim();

  return {
    cueloop,
    tmux,
    configFile,
    configure,
    agent,
    attach,
    socketPath,
    list: () => cueloop.json(["panes", "--json"]),
    reaches: ({ id }: { id: string }, state: string) =>
      cueloop.text(["panes", "wait", id, "--for", state, "--timeout", "30s"]),
    /** One request to the Pane socket. */
    ask: async (line: string, file = socketPath()) =>
      JSON.parse(await text(net.connect(file).end(`${line}\n`))),
  };
}

interface AgentOptions {
  cwd?: string;
  signal?: boolean;
  server?: TestTmux;
}
