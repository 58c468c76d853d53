/** A real agent in a private tmux server, and the built `cueloop panes` aimed at it. */
import fs from "node:fs";
import { aLab, aTmuxServer, type RealKind } from "@cueloop/testkit";
import { expect } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

export async function aWatchedAgent(kind: RealKind, launch = {}) {
  const lab = await aLab();
  const tmux = aTmuxServer();
  // Keeps the server up once the agent's pane has closed.
  tmux.open(["cat"]);
  const pane = lab.start(tmux, kind, launch);
  const cueloop = aCueloop();
  const panes = (...args: string[]) => ["panes", ...args, "-S", tmux.socket, "--json"];
  const item = async () => (await cueloop.json(panes("list"))).items.find(({ id }) => id === pane.id);
  const made = (file: string) => fs.existsSync(`${lab.cwd}/${file}`);

  return {
    lab,
    tmux,
    pane,
    made,
    detail: async () => (await cueloop.json(panes("detail", pane.id))).item,
    becomes: (expected: object) => expect.poll(item, { interval: 300 }).toMatchObject(expected),
    async send(text: string) {
      const { code, stdout } = await cueloop.run(panes("send", pane.id, "-"), { input: text });
      return { code, ...JSON.parse(stdout) };
    },
    /** Presses Enter until `file` is there, since a dialog may ignore a key that comes as it opens. */
    approve: (file: string) =>
      expect.poll(() => made(file) || pane.press("Enter"), { interval: 1000 }).toBe(true),
  };
}
