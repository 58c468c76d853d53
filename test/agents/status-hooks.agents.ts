/** The status hooks that `cueloop setup` installs, as the real agents run them. */
import fs from "node:fs";
import { expect, test } from "vitest";
import { aRealLoop } from "./real-loop.ts";

test.for(["claude-code", "codex", "gemini-cli"] as const)(
  "the hooks of %s report the start and the end of a turn",
  async (kind) => {
    const { lab, pane, cueloop } = await aRealLoop(kind, { setUp: true });
    await expect
      .poll(() => cueloop.json(["panes", "explain", pane.id, "--json"]), { interval: 500 })
      .toMatchObject({ state: "done", composer: { type: "empty" } });
    const folder = `${lab.home}/.cueloop/agents`;
    const reports = () =>
      fs
        .readdirSync(folder)
        .filter((name) => /^\d+\.json$/.test(name))
        .map((name) => JSON.parse(fs.readFileSync(`${folder}/${name}`, "utf8")));

    await cueloop.text(["agents", "send", pane.id, "Go @work @say Finished."]);
    await expect.poll(reports).toMatchObject([{ kind, state: "running", sessionId: expect.any(String) }]);
    lab.release();
    await expect.poll(reports).toMatchObject([{ kind, state: "done" }]);

    // Codex takes feedback by a command, which must run with the agent's own variables.
    const env = expect.objectContaining({ HOME: lab.home, PATH: expect.stringContaining(lab.home) });
    expect(reports()[0].env).toEqual(kind === "codex" ? env : undefined);
    expect(pane.screen()).not.toMatch(/hook.*(error|failed)/i);
  },
);
