import fs from "node:fs";
import path from "node:path";
import { aFakeAgent, recordedDialog, recordedScreen, tempDir } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";
import { aLatch, checkToml } from "../checks/checks.ts";
import { aCritic, FINDING, reply } from "../critique/critic.ts";
import { aRemoteAgent } from "../machines/remote-agent.ts";
import { aBareTerminal } from "../support/bare-terminal.ts";
import { aBrowser } from "../support/browser.ts";
import { aMachine } from "../support/machine.ts";
import { aWrap } from "../wrap/terminal.ts";
import { anAskingAgent } from "./asking-agent.ts";
import { anInbox, LOOKS, tapTwice } from "./inbox.ts";

test("a turn that began with cueloop's own feedback is described, without its ids", async () => {
  const { namedAgent, row, page } = await anInbox();
  const cache = await namedAgent("cache");
  await cache.turn("Review of ses_1 in cueloop: changes requested (msg_1)\n@edit src/cache.ts 60 120");
  await row("cache").click();
  await expect
    .poll(() => page.locator(".turn-prompt").allTextContents())
    .toEqual(["your feedback: changes requested"]);
});

describe.for(LOOKS)("$size, $scheme", (look) => {
  test("lists agents and reviews as they come, filters them, and leads to an agent's changes", async () => {
    const inbox = await anInbox(look);
    const { page, row, button, shows, cueloop, repo } = inbox;
    await shows("Nothing needs you");
    await inbox.look("inbox-empty");

    const cache = await inbox.namedAgent("cache");
    await cache.turn("Make the cache last for two minutes\n@edit src/cache.ts 60 120");
    await cache.turn("Add a test for it\n@write src/cache.test.ts one\\ntwo");
    const deploy = await inbox.namedAgent("deploy");
    deploy.prompt("Ship the release @shell npm publish --tag next");
    const docs = await inbox.namedAgent("<b>docs</b>");
    docs.prompt("Rewrite the guide to settings, and check each of its examples @work");
    await cueloop.text(["plan", "-", "--no-tui"], {
      input: "# Move sessions to Redis\n\nSoon.\n",
      cwd: repo.dir,
    });
    await row(/<b>docs<\/b>.*running/).waitFor();
    await row(/cache.*\+3 -1/).waitFor();
    await expect
      .poll(() => row(/./).locator("strong").allTextContents())
      .toEqual(["deploy", "cache", "Move sessions to Redis", "<b>docs</b>"]);
    await expect.poll(() => page.title()).toBe("(3) cueloop");
    await inbox.look("inbox-full");

    const filter = page.getByRole("searchbox");
    await filter.fill("nothing like it");
    await shows("Nothing matches");
    await inbox.look("inbox-no-match");
    await filter.fill("two minutes");
    await expect.poll(() => row(/./).count()).toBe(1);
    await row("cache").click();
    await shows(/finished\s+2\./);
    await expect.poll(() => page.title()).toBe("(2) cache · cueloop");
    await inbox.look("agent");
    if (look.size === "phone") await button("Turns").click();
    await shows("src/cache.test.ts");
    await inbox.look("agent-turns");

    const agentUrl = page.url();
    const reviewed = async () => {
      await page.waitForURL(/\/reviews\/ses_/);
      return Object.keys((await inbox.read(page.url().split("/").at(-1))).lines);
    };
    await button("Review turn 1").click();
    expect(await reviewed()).toEqual(["src/cache.ts"]);
    await page.goBack();
    expect(page.url()).toBe(agentUrl);
    await button(/^Review changes/).click();
    expect(await reviewed()).toEqual(["src/cache.test.ts", "src/cache.ts"]);
    await page.goBack();
    await page.goBack();
    await filter.fill("");
    await row("to review").nth(2).waitFor();
    await inbox.look("inbox-with-reviews");
  });

  test("answers a dialog on two deliberate taps, and never one that has been replaced", async () => {
    const inbox = await anInbox(look);
    const { page, button, shows } = inbox;
    const agent = await inbox.namedAgent("deploy");
    agent.prompt("@shell make one @shell make two @shell make three");
    await inbox.row("permission").click();
    const question = page.getByRole("region", { name: "What is asked" });
    await question.getByText("make one").waitFor();
    await inbox.look("dialog");
    const typed = agent.recorded("input");

    await button(/^Yes/).dblclick();
    await button("Yes Tap again").waitFor();
    await inbox.look("dialog-armed");
    expect(agent.recorded("input")).toEqual(typed);

    agent.press("Enter");
    await shows("no longer open, so it takes no answer. Another is open now.");
    expect(await button(/^Yes/).count()).toBe(0);
    await inbox.look("dialog-replaced");
    await button("Show it").click();
    await question.getByText("make two").waitFor();
    await tapTwice(button(/^Yes/));
    await question.getByText("make three").waitFor();
    expect(agent.recorded("approved")).toEqual(["make one", "make two"]);
    expect(agent.recorded("input")).toEqual([...typed, "\r", "\r"]);

    agent.press("Escape");
    await shows(/takes no answer\.$/);
    await button("OK").click();
    await expect.poll(() => page.title()).toMatch(/^deploy/);
  });

  test("answers a question with words, or with several options", async () => {
    const inbox = await anInbox(look);
    const { page, button, radar } = inbox;
    const one = anAskingAgent();
    radar.tmux.open([one.command]);
    await inbox.row("question").click();
    await page.getByRole("textbox", { name: "Your answer" }).fill("DuckDB,\nplease");
    await page.reload();
    await button("Answer").waitFor();
    await inbox.look("dialog-question");
    await button("Answer").click();
    await expect.poll(one.answer).toBe("DuckDB, please");
    await inbox.shows('You answered "DuckDB, please".');

    const several = anAskingAgent({ isMultiple: true });
    radar.tmux.open([several.command]);
    await inbox.goto("/");
    await inbox.row("question").click();
    await page.getByRole("checkbox", { name: "Redis" }).check();
    await page.getByRole("checkbox", { name: "SQLite" }).check();
    await inbox.look("dialog-several");
    await tapTwice(button(/^Send the ticked ones/));
    await expect.poll(several.answer).toBe("SQLite, Redis");
  });

  test("keeps a prompt through a refusal, a reload and a restart, and sends it once", async () => {
    const inbox = await anInbox(look);
    const { page, button, shows, prompt, cueloop } = inbox;
    const agent = await inbox.namedAgent("cache");
    agent.prompt("@work");
    await inbox.row("running").click();
    await prompt.fill("Now add a test.\nKeep it short.");
    await shows("It is still working.");
    await button("Send").click();
    await shows("Not sent.");
    await inbox.look("prompt-refused");
    await page.reload();

    await prompt.waitFor();
    await cueloop.killDaemon();
    await shows("The connection was lost.");
    expect(await button("Send").isDisabled()).toBe(true);
    expect(await button(/^Review changes/).isDisabled()).toBe(true);
    await inbox.look("reconnecting");
    agent.release();
    await inbox.radar.reaches(agent, "done");
    await shows("The daemon was restarted.");
    await shows(/^done$/);
    await inbox.look("restarted");
    await button("Send").click();
    await shows("Sent to");
    expect(agent.recorded("prompt")).toEqual(["@work", "Now add a test.\nKeep it short."]);
    expect(await prompt.inputValue()).toBe("");
  });
});

test("the terminal's keys work", async () => {
  const inbox = await anInbox();
  const { page, row, shows, cueloop } = inbox;
  const blocked = await inbox.namedAgent("deploy");
  blocked.prompt("@shell make install");
  const idle = await inbox.namedAgent("spare");
  const plan = await cueloop.text(["plan", "-", "--no-tui"], { input: "# Use Redis\n" });
  await expect
    .poll(() => row(/./).allTextContents())
    .toEqual([/deploy.*permission/, /Use Redis/, /spare/].map((text) => expect.stringMatching(text)));
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await press("?");
  await shows("answer the agent's dialog");
  await inbox.look("keys");
  await press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await press("g", "j");
  await shows("none yet");
  await inbox.look("thread-preview");
  await press("Enter");
  await page.waitForURL(`**/reviews/${plan}`);
  await page.goBack();

  await row("spare").waitFor();
  await press("G", "R");
  await page.getByRole("textbox", { name: "Name" }).fill("helper");
  await inbox.look("rename");
  await press("Enter");
  await row("helper").waitFor();
  await press("r");
  await page.keyboard.type("just xd");
  await press("Control+Enter");
  await expect.poll(() => idle.recorded("prompt")).toEqual(["just xd"]);
  await row(/helper.*done/).waitFor();
  await press("Escape", "x");
  await shows("Show 1 dismissed");
  await press("/");
  await page.keyboard.type("deploy");
  await press("Enter");

  await inbox.button(/^Yes/).waitFor();
  await press("A", "ArrowDown");
  await page.keyboard.type(" so on", { delay: 200 });
  expect(blocked.recorded("approved")).toEqual([]);
  await press("Enter");
  await page.keyboard.press("Space", { delay: 550 });
  await expect.poll(() => blocked.recorded("approved")).toEqual(["make install"]);
});

test("shows the agents of every host, and answers one on another machine", async () => {
  const inbox = await anInbox({ size: "phone" });
  const { page, row, button, shows, cueloop, prompt } = inbox;
  const inHome = { home: cueloop.dir };
  const env = { ...cueloop.env, TMUX: undefined };
  const wrapped = aFakeAgent(inHome);
  aWrap({ ...cueloop, env }, [wrapped.command], inbox.repo.dir);
  await row("Claude Code").click();
  await shows("for shortcuts");
  await prompt.fill("Hello");
  await button("Send").click();
  await expect.poll(() => wrapped.recorded("prompt")).toEqual(["Hello"]);
  await button("Back").click();

  aBareTerminal([aFakeAgent(inHome).command], { cwd: "/usr", env });
  await row("usr").click();
  await shows("in a terminal that cueloop cannot see");
  expect(await prompt.count()).toBe(0);
  await inbox.look("agent-no-screen");
  await button("Back").click();

  const driven = aFakeAgent();
  cueloop.start(["run", "Count the files @work"], {
    cwd: inbox.repo.dir,
    env: { PATH: `${path.dirname(driven.command)}:${env.PATH}` },
  });
  await row("running").click();
  await shows("esc to interrupt");
  await button("Back").click();

  const machine = aMachine("build.box");
  const remote = await aRemoteAgent(machine, { "a.txt": "a\n" });
  await machine.addTo(cueloop);
  remote.tmux("send-keys", "@shell make install", "Enter");
  await row(/permission.*build\.box:/).click();
  expect(page.url()).toContain("/agents/build.box/");
  await page.reload();
  await tapTwice(button(/^Yes/));
  await expect.poll(() => remote.recorded("approved")).toEqual(["make install"]);
  await button("Back").click();
  machine.cut();
  await row("stale").waitFor();
  await inbox.look("inbox-machine-lost");
});

test("a review's row follows its checks, and a long history comes a page at a time", async () => {
  const inbox = await anInbox();
  const { row, cueloop, repo, radar } = inbox;
  const latch = aLatch();
  radar.configure(checkToml("tests", `${latch.wait}; exit 1`));
  const client = await cueloop.connect();
  for (let n = 0; n < 120; n++)
    await client.call("session.openSource", {
      source: { kind: "stdin", type: "plan", content: `# Plan ${n}` },
      cwd: repo.dir,
      thread: "new",
    });
  repo.write({ "src/cache.ts": "export const ttl = 0;\n" });
  await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });
  await inbox.page.reload();
  await inbox.shows("21 left");
  expect(await row(/./).count()).toBe(100);
  await row("tests running").waitFor();
  await inbox.page.keyboard.press("G");
  await inbox.shows("70 above");
  expect(await row(/./).count()).toBe(51);
  await inbox.button("Show more (70 above)").click();
  await row(/./).nth(120).waitFor();
  expect(await row(/./).count()).toBe(121);
  latch.open();
  await row("tests failed").scrollIntoViewIfNeeded();
  await inbox.look("inbox-long");
});

test("says why a dialog could not be read only until it can be read again", async () => {
  const inbox = await anInbox({ size: "phone" });
  const { page, row } = inbox;
  let isFailing = true;
  await page.routeWebSocket(/./, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((sent) => {
      const spoil = isFailing && sent.includes('"agent.dialog"');
      server.send(spoil ? String(sent).replace(/"agent":"[^"]*"/, '"agent":"nobody"') : sent);
    });
  });
  await page.reload();
  (await inbox.namedAgent("deploy")).prompt("@shell make one");
  await row("permission").click();
  await inbox.shows("No agent is known");
  isFailing = false;
  await inbox.button(/^Yes/).waitFor();
  expect(await page.getByText("No agent is known").count()).toBe(0);
});

test("an open dialog can be answered after the daemon has been restarted", async () => {
  const inbox = await anInbox({ size: "phone" });
  const agent = await inbox.namedAgent("deploy");
  agent.prompt("@shell make one");
  await inbox.row("permission").click();
  const asked = await inbox.page.getByRole("region", { name: "What is asked" }).elementHandle();
  await inbox.cueloop.text(["daemon", "restart"]);
  // The question is drawn anew for the id that the new daemon gives it.
  await asked.waitForElementState("hidden");
  await tapTwice(inbox.button(/^Yes/));
  await expect.poll(() => agent.recorded("approved")).toEqual(["make one"]);
});

test("takes the person's own keys, and those for a review and for the preview", async () => {
  const { page, row, shows, radar, cueloop, repo } = await anInbox();
  radar.configure(`${checkToml("tests", "echo all is well")}\n[keys.inbox]\nchecks = "c"\n`);
  repo.write({ "src/cache.ts": "export const ttl = 0;\n" });
  await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });
  await page.reload();
  await row("tests").waitFor();
  await page.keyboard.press("U");
  await shows("A browser does not write to the work tree.");
  for (const [key, text] of [
    ["c", "tests"],
    ["a", "feedback"],
  ]) {
    await page.keyboard.press(key);
    await page.getByRole("dialog").getByText(text).first().waitFor();
    await page.goBack();
    await shows("Open the review");
  }
  await page.keyboard.press("p");
  await expect.poll(() => page.getByText("Open the review").count()).toBe(0);
});

test("a review's row follows its critique, and a phone can dismiss it and bring it back", async () => {
  const critic = aCritic();
  const id = await critic.open();
  const { page, shows } = await aBrowser({ cueloop: critic, size: "phone" });
  const row = page.getByRole("navigation").getByRole("link");
  const critique = critic.critique(id, "@work", reply(FINDING));
  await shows("critique running");
  critic.fake.release();
  await critique;
  await row.getByText("1 finding").click();
  async function choose(name: string) {
    await page.getByRole("button", { name: "More", exact: true }).click();
    await page.getByRole("button", { name }).click();
    await page.goBack();
  }
  await choose("Dismiss from the inbox");
  await page.getByRole("button", { name: /^Show (them|1 dismissed)/ }).click();
  await row.getByText("dismissed").click();
  await choose("Bring back to the inbox");
  await page.getByRole("button", { name: "Clear the filter" }).click();
  await expect.poll(() => row.allTextContents()).toEqual([expect.stringContaining("1 finding")]);
});

test("real agents' dialogs fit a phone, with each option within reach", async () => {
  const inbox = await anInbox({ size: "phone" });
  const { page, radar, cueloop } = inbox;
  const screens = [
    recordedScreen("claude-code-write-permission-120"),
    recordedScreen("claude-code-plan-approval-120"),
    recordedScreen("claude-code-login-120"),
    recordedDialog("codex-long-command"),
    recordedDialog("opencode-twice-1"),
  ];
  for (const { name, agent, screen, cols, rows } of screens) {
    const program = `${tempDir()}/${agent.replace("-code", "")}`;
    const draw = `process.stdout.write(${JSON.stringify(screen.replace(/\n$/, ""))}); process.stdin.resume();`;
    fs.writeFileSync(program, `#!${process.execPath}\n${draw}`, { mode: 0o755 });
    const pane = radar.tmux.open([program], { cols, rows });
    radar.tmux.run("rename-window", "-t", pane.id, name);
    await inbox.row(name).click();
    const dialog = page.getByRole("region", { name: "Dialog" });
    await dialog.waitFor();
    await inbox.look(name);
    const { options } = await cueloop.json(["agents", "dialog", pane.id, "--json"]);
    const choices = await dialog.locator(".choices > *").all();
    expect(choices).toHaveLength(options.length);
    for (const choice of choices) {
      await choice.click({ trial: true });
      expect((await choice.boundingBox()).height).toBeGreaterThanOrEqual(44);
    }
    if (options.length === 0) await inbox.shows("cannot answer this dialog safely");
    await inbox.button("Back").click();
  }
});

test("on a phone, a message leaves the tabs free", async () => {
  const { page, row, button, namedAgent } = await anInbox({ size: "phone" });
  await namedAgent("cache");
  await row("cache").click();
  const tab = await button("Turns").boundingBox();
  // The place for messages is there while it is empty, so this does not race with a message that fades.
  const top = await page.locator(".toast").evaluate((toast) => toast.getBoundingClientRect().top);
  expect(top).toBeGreaterThanOrEqual(tab.y + tab.height);
});
