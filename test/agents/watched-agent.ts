/** A real agent in a private tmux server, and the built `cueloop panes` aimed at it. */
import fs from "node:fs";
import { aLab, aTmuxServer, type RealKind } from "@cueloop/testkit";
import { expect } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

/** `files` are in the home before it starts. */
export async function aWatchedAgent(kind: RealKind, launch = {}, files: Record<string, unknown> = {}) {
  const lab = await aLab();
  lab.write(files);
  const tmux = aTmuxServer();
  // Keeps the server up once the agent's pane has closed.
  tmux.open(["cat"]);
  const pane = lab.start(tmux, kind, launch);
  const cueloop = aCueloop();
  const panes = (...args: string[]) => ["panes", ...args, "-S", tmux.socket, "--json"];
  const item = async () => (await cueloop.json(panes("list"))).items.find(({ id }) => id === pane.id);
  const made = (file: string) => fs.existsSync(`${lab.cwd}/${file}`);
  async function send(text: string) {
    const { code, stdout } = await cueloop.run(panes("send", pane.id, "-"), { input: text });
    return { code, ...JSON.parse(stdout) };
  }

  return {
    lab,
    tmux,
    pane,
    cueloop,
    made,
    detail: async () => (await cueloop.json(panes("detail", pane.id))).item,
    becomes: (expected: object) => expect.poll(item, { interval: 300 }).toMatchObject(expected),
    send,
    /** Sends a text once the agent is at rest, and sees that the model gets it once and as it was written. */
    async arrives(text: string) {
      await expect.poll(item, { interval: 300 }).toMatchObject({ state: "done" });
      const before = lab.prompts().length;
      // A turn may outlast the look that was last published.
      let outcome;
      await expect.poll(async () => (outcome = await send(text)).reason).not.toBe("running");
      expect({ text, ...outcome }).toEqual({ text, code: 0, type: "sent" });
      await expect.poll(() => lab.prompts().length).toBeGreaterThan(before);
      expect(
        lab
          .prompts()
          .slice(before)
          .map((prompt) => prompt.trim()),
      ).toEqual([text.trim()]);
    },
    /** Presses Enter until `file` is there, since a dialog may ignore a key that comes as it opens. */
    approve: (file: string) =>
      expect.poll(() => made(file) || pane.press("Enter"), { interval: 1000 }).toBe(true),
  };
}
