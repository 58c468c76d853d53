import { aFakeHerdr, tempDir } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";
import {
  findHerdrAgent,
  herdrPlace,
  HerdrThreadSurfaceStore,
  promptHerdrAgent,
  showInHerdr,
} from "./index.ts";

const request = { threadId: "ses_1", argv: ["cueloop", "ses_1"], cwd: "/work", label: "a\x1b[2Jb" };

async function aSurface() {
  const herdr = await aFakeHerdr();
  const handles = new HerdrThreadSurfaceStore(tempDir());
  const show = (mode = "tab", from = herdrPlace(herdr.env)) => showInHerdr(request, { from, mode, handles });
  return { herdr, handles, show };
}

test.for([
  ["tab", "w1:t2"],
  ["pane", "w1:t1"],
])("opens a %s, and focuses it the next time", async ([mode, tabId]) => {
  const { herdr, handles, show } = await aSurface();
  expect(await show(mode)).toBe("opened");
  expect(herdr.panes[1]).toMatchObject({ tab_id: tabId, cwd: "/work", typed: [" exec env cueloop ses_1"] });
  expect(herdr.panes[1].label ?? "").not.toContain("\x1b");
  expect(handles.get("ses_1")).toMatchObject({ tabId, paneId: "w1:p2", mode });
  herdr.focused = "w1:p1";
  expect([await show(mode), herdr.focused, herdr.panes.length]).toEqual(["focused", "w1:p2", 2]);
});

test.for(["tab", "pane"])("a %s in the background is never focused", async (mode) => {
  const { herdr, handles } = await aSurface();
  const show = () =>
    showInHerdr({ ...request, background: true }, { from: herdrPlace(herdr.env), mode, handles });
  expect([await show(), await show()]).toEqual(["opened", "focused"]);
  expect([herdr.focused, herdr.panes.length]).toEqual(["w1:p1", 2]);
});

test("callers at once open one", async () => {
  const { herdr, show } = await aSurface();
  expect((await Promise.all([show(), show(), show()])).toSorted()).toEqual(["focused", "focused", "opened"]);
  expect(herdr.panes).toHaveLength(2);
});

test.for([
  ["was closed", (herdr) => herdr.panes.pop()],
  ["holds a shell", (herdr) => (herdr.panes[1].argv = ["zsh"])],
  ["has a new terminal", (herdr) => (herdr.panes[1].terminal_id = "term_0")],
])("opens another when the pane %s", async ([, change]) => {
  const { herdr, handles, show } = await aSurface();
  await show();
  const old = herdr.panes[1];
  change(herdr);
  expect([await show(), handles.get("ses_1").paneId, old.typed.length]).toEqual(["opened", "w1:p3", 1]);
});

test("does not take another session's pane of the same id for its own", async () => {
  const { show } = await aSurface();
  await show();
  const other = await aFakeHerdr();
  expect(await show("tab", herdrPlace(other.env))).toBe("opened");
});

test("opens no second tab when herdr fails to say whether the first is there", async () => {
  const { herdr, show } = await aSurface();
  await show();
  herdr.faults["pane.get"] = "hang-up";
  await expect(show()).rejects.toMatchObject({ code: "herdr_no_answer" });
  expect(herdr.panes).toHaveLength(2);
});

test("closes a tab that it cannot type into, and lets the next caller try", async () => {
  const { herdr, show } = await aSurface();
  herdr.faults["pane.send_input"] = "pane_send_failed";
  await expect(show()).rejects.toThrow("herdr refused pane.send_input");
  expect(herdr.panes).toHaveLength(1);
  herdr.faults = {};
  expect(await show()).toBe("opened");
});

test("finds the socket as herdr does", () => {
  const env = { HERDR_ENV: "1", HERDR_PANE_ID: "w1:p1", HOME: "/h" };
  expect(herdrPlace(env).socketPath).toBe("/h/.config/herdr/herdr.sock");
  expect(herdrPlace({ ...env, HERDR_SESSION: "a" }).socketPath).toBe(
    "/h/.config/herdr/sessions/a/herdr.sock",
  );
  expect(herdrPlace({ HERDR_PANE_ID: "w1:p1" })).toBeUndefined();
});

describe("a prompt", () => {
  async function anAgent() {
    const herdr = await aFakeHerdr();
    const pane = Object.assign(herdr.panes[0], { agent: "claude", agent_status: "idle" });
    return { herdr, pane, agent: await findHerdrAgent(herdrPlace(herdr.env)) };
  }

  test.for([
    ["one\r\n\ttwo\x1b[201~\x03\x9b", "one\n\ttwo[201~"],
    ["\x1b!rm -r .", "> !rm -r ."],
    [" /clear now", ">  /clear now"],
    ["exit", "> exit"],
    ["see @src", "see @src "],
  ])("%j arrives as %j", async ([text, typed]) => {
    const { pane, agent } = await anAgent();
    expect(await promptHerdrAgent(agent, text)).toEqual({ type: "sent" });
    expect(pane.typed).toEqual([typed]);
  });

  const refused = (reason) => ({ type: "refused", reason });
  test.for([
    ["it works", ({ pane }) => (pane.agent_status = "working"), refused("busy")],
    ["it shows a dialog", ({ pane }) => (pane.agent_status = "blocked"), refused("blocked")],
    ["its state is unknown", ({ pane }) => (pane.agent_status = "unknown"), refused("not-ready")],
    [
      "a dialog opens meanwhile",
      ({ herdr }) => (herdr.faults["agent.prompt"] = "agent_blocked"),
      refused("blocked"),
    ],
    ["herdr is silent", ({ herdr }) => (herdr.faults["pane.get"] = "hang-up"), refused("unreachable")],
    ["it has exited", ({ pane }) => (pane.agent = undefined), { type: "gone" }],
    ["another kind is there", ({ pane }) => (pane.agent = "codex"), { type: "gone" }],
    ["its like is in a new terminal", ({ pane }) => (pane.terminal_id = "term_0"), { type: "gone" }],
    ["herdr has restarted", ({ herdr }) => herdr.restart(), { type: "gone" }],
    ["herdr has stopped", ({ agent }) => (agent.socketPath += ".none"), { type: "gone" }],
  ])("is not sent when %s", async ([, change, outcome]) => {
    const place = await anAgent();
    change(place);
    expect(await promptHerdrAgent(place.agent, "Hello")).toMatchObject(outcome);
    expect(place.pane.typed).toEqual([]);
  });

  test("is unconfirmed when herdr takes it and says nothing", async () => {
    const { herdr, agent } = await anAgent();
    herdr.faults["agent.prompt"] = "hang-up";
    expect(await promptHerdrAgent(agent, "Hello")).toMatchObject({ type: "unconfirmed" });
  });

  test("that is empty or too large is an error", async () => {
    const { agent } = await anAgent();
    await expect(promptHerdrAgent(agent, " \x1b")).rejects.toMatchObject({ code: "invalid_params" });
    await expect(promptHerdrAgent(agent, "é".repeat(2 ** 19))).rejects.toMatchObject({ code: "too_large" });
  });
});
