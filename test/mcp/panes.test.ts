import { spawn } from "node:child_process";
import { once } from "node:events";
import { Client as ModernClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as ModernTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { aRadar } from "../panes/radar.ts";

const LIST = "cueloop://list";
const launch = ({ argv: [command, ...args], env }) => ({ command, args: [...args, "mcp"], env });

async function aClient({ cueloop }) {
  const client = new Client({ name: "test", version: "1" });
  const told = [];
  client.fallbackNotificationHandler = async ({ method, params }) =>
    void told.push(params?.uri ?? method.split("/").at(-1));
  await client.connect(new StdioClientTransport(launch(cueloop)));
  onTestFinished(() => client.close());
  const read = async (uri) => JSON.parse((await client.readResource({ uri })).contents[0].text);
  return { client, told, read };
}

test("serves the list and each Pane as the socket does", async () => {
  const radar = aRadar();
  const [blocked] = [await radar.agent(), await radar.agent()];
  blocked.prompt("@shell make");
  await blocked.shows("proceed");
  const { client, read } = await aClient(radar);
  const { resources } = await client.listResources();
  const detail = await read("ilmari://9/9/0");
  const common = { mimeType: "application/json", title: expect.any(String), description: expect.any(String) };
  expect(resources).toMatchObject([
    { ...common, uri: LIST, name: "list", annotations: { priority: 1 } },
    {
      ...common,
      uri: "cueloop://0/0/0",
      name: "pane-0",
      annotations: { priority: 1, lastModified: detail.item.activity.last_changed_at },
    },
    { ...common, uri: "cueloop://1/1/1", name: "pane-1", annotations: { priority: 0.8 } },
  ]);
  const list = await read(LIST);
  expect(resources[0].size).toBe(Buffer.byteLength(JSON.stringify(list)));
  expect(list.items).toEqual((await radar.ask("list")).items);
  expect(detail.item.commands).toEqual((await radar.ask("detail 0")).item.commands);
  for (const uri of ["cueloop://0/0/99", "file:///nothing"]) {
    await expect(read(uri)).rejects.toThrow(/not found/i);
    await expect(client.subscribeResource({ uri })).rejects.toThrow(/not found/i);
  }
});

test("a hundred looks and a daemon restart tell nobody, and a change tells its subscribers", async () => {
  const radar = aRadar({ refresh: "50ms" });
  const [pane, other] = [await radar.agent(), await radar.agent()];
  const { client, told, read } = await aClient(radar);
  for (const uri of [LIST, "cueloop://0/0/0"]) await client.subscribeResource({ uri });
  const { revision } = await read(LIST);
  const looks = new Set();
  await expect
    .poll(async () => looks.add((await read(LIST)).observed_at).size, { timeout: 60_000 })
    .toBeGreaterThan(100);
  expect((await read(LIST)).revision).toBe(revision);
  await radar.cueloop.killDaemon();
  await read(LIST);
  expect(told).toEqual([]);

  other.prompt("@work");
  await expect.poll(() => told).toEqual([LIST]);
  await client.unsubscribeResource({ uri: LIST });
  pane.prompt("@shell make");
  await expect.poll(() => [...new Set(told.slice(1))]).toEqual(["cueloop://0/0/0"]);
});

test("a subscription follows a Pane that moves, and is told when it goes", async () => {
  const radar = aRadar();
  const [pane, uri] = [await radar.agent(), "cueloop://0/0/0"];
  const home = radar.tmux.open(["cat"]);
  const { client, told, read } = await aClient(radar);
  await client.subscribeResource({ uri });
  radar.tmux.run("move-pane", "-s", pane.id, "-t", home.id);
  await expect.poll(() => told).toEqual(expect.arrayContaining([uri, "list_changed"]));
  expect((await read(uri)).resource).toBe("cueloop://1/1/0");

  told.length = 0;
  radar.tmux.run("respawn-pane", "-k", "-t", pane.id, "cat");
  await expect.poll(() => told).toEqual(expect.arrayContaining([uri, "list_changed"]));
});

test("serves a client of MCP 2026-07-28, which listens where older ones subscribe", async () => {
  const radar = aRadar();
  const pane = await radar.agent();
  const client = new ModernClient(
    { name: "test", version: "1" },
    { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  );
  const told = new Set();
  client.setNotificationHandler("notifications/resources/updated", ({ params }) => void told.add(params.uri));
  await client.connect(new ModernTransport(launch(radar.cueloop)));
  onTestFinished(() => client.close());
  expect((await client.listResources()).resources).toHaveLength(2);
  await client.listen({ resourceSubscriptions: ["cueloop://0/0/0"] });
  pane.prompt("@shell make");
  await expect.poll(() => [...told]).toEqual(["cueloop://0/0/0"]);
});

test("exits when its stdin closes", async () => {
  const { command, args, env } = launch(aRadar().cueloop);
  const child = spawn(command, args, { env });
  onTestFinished(() => void child.kill());
  const params = {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  };
  child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`);
  await once(child.stdout, "data");
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
});
