import { aTmuxServer, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aRadar } from "./radar.ts";

test.each([
  ["CUELOOP_PANES_SOCKET_PATH", ""],
  ["ILMARI_SOCKET_PATH", "ilmari = true"],
])("%s serves the first running server, and others keep their own path", async (variable, config) => {
  const fixed = `${tempDir()}/panes.sock`;
  const { cueloop, tmux, agent, list, ask, socketPath } = aRadar({ config, env: { [variable]: fixed } });
  await list();
  expect(await ask("list", fixed)).toMatchObject({ warnings: [expect.stringContaining("No tmux server")] });

  const other = aTmuxServer(cueloop.env);
  await agent({ server: other, cwd: "/usr" });
  expect(await cueloop.json(["panes", "--json", "-S", other.socket])).toMatchObject({ warnings: [] });
  expect(socketPath(other)).toBe(fixed);

  await agent({ cwd: "/etc" });
  expect(await list()).toMatchObject({ warnings: [] });
  const folders = async () =>
    Promise.all([other, tmux].map(async (each) => (await ask("list", socketPath(each))).items[0].cwd));
  expect(await folders()).toEqual(["/usr", "/etc"]);

  await cueloop.killDaemon();
  await list();
  await expect.poll(folders).toEqual(["/usr", "/etc"]);
  expect(socketPath(other)).toBe(fixed);
});
