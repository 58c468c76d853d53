/** The whole loop with an agent on another machine, over real OpenSSH. */
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aMachine } from "../support/machine.ts";
import { aRemoteAgent } from "./remote-agent.ts";

const SECRET = "secret-of-the-laptop";

test("goes round the loop with an agent on another machine, while a second machine hangs", async () => {
  const here = aCueloop({ env: { LD_LIBRARY_PATH: `/${SECRET}` } });
  const notices = path.join(here.dir, "notices");
  fs.mkdirSync(`${here.dir}/.config/cueloop`, { recursive: true });
  fs.writeFileSync(
    `${here.dir}/.config/cueloop/config.toml`,
    `[notifications]\nvia = []\ncommand = 'echo "$CUELOOP_NOTIFY_NAME/$CUELOOP_NOTIFY_TITLE" >> ${notices}'\n`,
  );
  const noticed = () => (fs.existsSync(notices) ? fs.readFileSync(notices, "utf8") : "");
  const [box, slow] = [aMachine("box"), aMachine("slow")];
  const agent = await aRemoteAgent(box, { "cache.ts": "return undefined;\n" });
  await Promise.all([box.addTo(here), slow.addTo(here)]);
  slow.hold();
  const [client, there] = [await here.connect(), await box.cueloop.connect()];

  const { agents } = await here.json(["agents", "--json"]);
  expect(agents).toMatchObject([{ id: expect.stringMatching(/^box\/tmux-/), machine: "box", state: "done" }]);
  const [{ id: agentId }] = agents;

  await here.text(["agents", "send", agentId, "@shell make\n@edit cache.ts undefined null"]);
  expect(await here.text(["agents", "wait", "box/claude", "--for", "needs-input"])).toBe("needs-input");
  await expect.poll(noticed).toMatch(/ on box: needs permission/);
  const { dialog } = await client.call("agent.dialog", { agent: agentId });
  const answer = { agent: agentId, dialog: dialog?.id ?? "", options: ["Yes"] };
  const underAgent = await here.connect({ agents: [{ kind: "codex" }] });
  await expect(underAgent.call("agent.answer", answer)).rejects.toMatchObject({ code: "forbidden" });
  expect(await client.call("agent.answer", answer)).toEqual({ type: "answered" });
  await expect.poll(noticed).toMatch(/^work\/Claude Code in \S+ on box: done/m);

  const id = await here.text(["diff", "--by", agentId, "--no-tui"]);
  expect(id).toMatch(/^box\/ses_/);
  const ownId = id.slice("box/".length);
  const approval = { id, outcome: "approved" } as const;
  await expect(underAgent.call("session.sendMessage", approval)).rejects.toMatchObject({ code: "forbidden" });
  await expect(underAgent.call("agent.undo", { agent: agentId })).rejects.toMatchObject({
    code: "forbidden",
  });
  const guest = await here.connect({ role: "collaborator", author: "guest" });
  await expect(guest.call("session.get", { id })).rejects.toMatchObject({ code: "forbidden" });

  const inbox = here.terminal([], { cols: 120 });
  await inbox.shows(/box:\S+[^]*└ ◆ to review/);
  inbox.press("j", "Enter");
  await inbox.shows("return null;");

  // Moving needs nothing from the link.
  box.hold();
  inbox.press("j");
  await inbox.shows(/›.*return null;/);
  box.restore();

  // The link goes while a comment is being written.
  inbox.press("c");
  inbox.type("Keep it ");
  box.cut();
  await inbox.shows("The link to box is lost.");
  inbox.type("undefined");
  inbox.press("Enter");
  await inbox.shows("Keep it undefined");
  inbox.press("Escape");
  await inbox.shows(/draft/i);
  box.restore();
  await box.until(client, "connected");
  const discussion = () => there.call("session.get", { id: ownId, view: "discussion" });
  await expect.poll(discussion).toMatchObject({ drafts: [{ body: "Keep it undefined" }], annotations: [] });
  await expect.poll(() => inbox.screen()).not.toContain("is lost");
  inbox.press("c", "Enter");
  await expect.poll(discussion).toMatchObject({ drafts: [], annotations: [{ body: "Keep it undefined" }] });

  // The verdict is stored while the agent works, and this machine is gone by the time that the agent is free.
  await client.call("agent.send", { agent: agentId, text: "@work" });
  const summary = "Nearly.\n@edit cache.ts null 0";
  await here.text(["session", "send-message", id, "--outcome", "changes_requested", "--summary", summary]);
  expect(await here.run(["wait", id])).toMatchObject({ code: 3, stdout: expect.stringContaining("Nearly.") });
  inbox.press("q");
  box.cut();
  await inbox.shows(/\? stale: /);
  expect((await client.call("agent.list", {})).agents).toMatchObject([{ id: agentId, state: "unknown" }]);
  agent.release();
  await expect.poll(discussion).toMatchObject({ revision: 2, status: "pending" });
  expect(agent.feedback()).toEqual([expect.stringContaining("Keep it undefined")]);
  box.restore();
  await box.until(client, "connected");
  await inbox.shows("round 2 to review");

  expect(agent.text("cache.ts")).toBe("return 0;\n");
  await here.text(["undo", agentId, "--yes"]);
  expect(agent.text("cache.ts")).toBe("return null;\n");
  const refused = await here.run(["undo", agentId, "--turn", "9", "--yes"]);
  expect(refused.stderr).toMatch(new RegExp(`On box: [^]*cueloop agents turns ${agentId}`));

  inbox.press("g", "Enter");
  await expect.poll(() => agent.tmux("list-clients")).not.toBe("");
  await inbox.shows(/\[0\] 0:work/);
  agent.tmux("detach-client", "-s", "0");
  await inbox.shows("Inbox");

  const { id: planId } = await there.call("session.create", {
    workspace: { repoRoot: "/work/shop", branch: "main" },
    artifact: { type: "plan", content: "Use Redis." },
  });
  const waiting = there.wait(planId);
  await expect.poll(noticed).toContain("An agent in shop on box: needs input");
  await client.call("session.sendMessage", { id: `box/${planId}`, outcome: "approved" });
  expect(await waiting).toMatchObject({ message: { outcome: "approved" } });

  const stored = fs.readdirSync(box.cueloop.paths.store, { recursive: true, withFileTypes: true });
  const texts = stored
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => fs.readFileSync(path.join(parentPath, name), "utf8"));
  expect(texts.join()).toContain("Keep it undefined");
  expect(texts.join()).not.toMatch(new RegExp(`${SECRET}|${here.dir}`));
});
