/** `npm run screenshot`: uses the built CLI beside scripted agents, and saves what tmux and Chromium show. */
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { aFakeAgent, aRepo, tempDir, type TestPane } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aRadar } from "../panes/radar.ts";
import { aBrowser } from "../support/browser.ts";
import { CHANGED, CHECKS, COMMITTED, FINDINGS } from "./shop.ts";
import { toSvg } from "./svg.ts";

const COLS = 100;
/** tmux has no terminal here to ask for its background. */
const THEME = '[ui]\ntheme = "dark"\n';

const image = (name: string) => fileURLToPath(new URL(`../../docs/images/${name}`, import.meta.url));

test("the inbox and a review, in a terminal, in a browser and on a phone", async () => {
  const critic = aFakeAgent();
  const radar = aRadar({
    config: THEME,
    env: {
      COLORTERM: "truecolor",
      FAKE_AGENT_INPUT_TOKENS: "23000",
      PATH: `${path.dirname(critic.command)}:${process.env.PATH}`,
    },
  });
  const { cueloop, tmux } = radar;
  const projects = tempDir();

  async function anAgentIn(name: string, branch: string, window: string, prompt: string) {
    // The inbox shows the folder's name.
    const cwd = path.join(projects, name);
    aRepo(COMMITTED).sh(`git clone -q . ${cwd}; git -C ${cwd} checkout -qB ${branch}`);
    const write = (files: Record<string, string>) => {
      for (const [file, text] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
        fs.writeFileSync(path.join(cwd, file), text);
      }
    };
    const agent = await radar.agent({ cwd, signal: true });
    tmux.run("rename-session", "-t", agent.id, name);
    tmux.run("rename-window", "-t", agent.id, window);
    await radar.reaches(agent, "done");
    // The work tree is recorded from before the first turn.
    await cueloop.text(["agents", "turns", agent.id]);
    agent.paste(prompt);
    agent.press("Enter");
    return { ...agent, cwd, write };
  }

  async function save(terminal: TestPane, name: string, title: string) {
    const rows = Number(terminal.format("#{pane_height}"));
    const screen = tmux.run("capture-pane", "-p", "-e", "-N", "-t", terminal.id);
    fs.writeFileSync(image(`${name}.svg`), await toSvg(screen, { cols: COLS, rows }, title));
  }

  const blocked = await anAgentIn(
    "billing",
    "invoice-pdf",
    "pdf",
    "Send invoices as PDF\n@shell npm install pdfkit",
  );
  tmux.run("set-environment", "-g", "FAKE_AGENT_INPUT_TOKENS", "61000");
  // The agent makes its changes itself, because those of anybody else in its turn would be marked as shared.
  const changed = aRepo();
  changed.write(CHANGED);
  const done = await anAgentIn(
    "shop",
    "price-cache",
    "cache",
    `Make cached prices expire\n@run cp -r ${changed.dir}/* .\n@say Prices expire after a minute.`,
  );
  const planning = await anAgentIn("accounts", "main", "redis", "Plan the move to Redis\n@work");
  await anAgentIn("blog", "rss-feed", "feed", "Add an RSS feed\n@work");
  await radar.reaches(blocked, "needs-input");
  await done.shows("Worked for");
  await radar.reaches(done, "done");
  planning.write({ "plan.md": "# Move logins to Redis\n\n1. Write to both stores.\n2. Read from Redis.\n" });
  await cueloop.text(["plan", "plan.md", "--no-tui", "--pane", planning.id], { cwd: planning.cwd });

  const terminal = tmux.open(cueloop.argv, { cwd: done.cwd, cols: COLS, rows: 23 });
  await terminal.shows("npm install pdfkit");
  await terminal.shows("Move logins to Redis");
  await terminal.shows(/Make cached prices expire +\d files/);
  await terminal.shows(/Plan the move to Redis +1 file/);
  await save(terminal, "inbox", "The cueloop inbox");

  terminal.resize(COLS, 12);
  terminal.press("A");
  await terminal.shows(/^(?![^]*Inbox)[^]*npm install pdfkit[^]*Yes/);
  terminal.press("Down");
  await terminal.shows(/[›❯>] +(\d\. )?Yes/);
  await save(terminal, "dialog", "An agent's request for permission, with its options");
  terminal.press("Escape");

  terminal.resize(COLS, 25);
  await terminal.shows("Move logins to Redis");
  terminal.press("j");
  await terminal.shows("%1 in shop");
  terminal.press("d");
  await terminal.shows("TTL_MS");
  terminal.type("j".repeat(9));
  await terminal.shows(/› +8 \+/);
  terminal.type("cisCached() tests for undefined, so a miss now counts as a hit.\r");
  await terminal.shows("1 comment stored");
  // Syntax is coloured after the first paint, and then a keyword has a colour of its own.
  await expect.poll(() => terminal.screen({ colour: true })).toContain("mimport\u001b");
  await save(terminal, "review", "A diff with a comment, on cueloop's review screen");

  const id = await cueloop.text(["diff", "--by", done.id, "--no-tui"]);
  const desktop = await aBrowser({
    cueloop,
    path: `/reviews/${id}`,
    context: { viewport: { width: 1100, height: 640 } },
  });
  await desktop.shows("a miss now counts as a hit");
  await desktop.page.locator(".mark-keyword").first().waitFor();
  await desktop.page.screenshot({ path: image("web-review.png"), caret: "initial" });

  const { page, shows, goto } = await aBrowser({
    cueloop,
    size: "phone",
    scheme: "dark",
    context: { viewport: { width: 390, height: 700 }, deviceScaleFactor: 1.5 },
  });
  const savePhone = (name: string) => page.screenshot({ path: image(`phone-${name}.png`), caret: "initial" });
  await shows(/\+\d+ -\d/);
  await savePhone("inbox");
  await page.getByRole("link").filter({ hasText: "Send invoices" }).tap();
  await page.getByRole("button", { name: /^Yes/ }).first().waitFor();
  await savePhone("dialog");
  await goto(`/reviews/${id}`);
  await shows("a miss now counts as a hit");
  await page.locator(".mark-keyword").first().waitFor();
  await savePhone("review");

  // The critic is shown the author's prompt and first obeys its directives, so the findings are its second reply.
  await cueloop.text(["critique", id, "--focus", `@then ${JSON.stringify({ findings: FINDINGS })}`]);
  radar.configure(THEME + CHECKS);
  await expect.poll(async () => (await cueloop.run(["check", id])).stdout).toContain("lint");
  terminal.resize(COLS, 30);
  terminal.press("g");
  await terminal.shows("Nothing removes");
  await terminal.shows("no-null");
  await save(terminal, "checks", "A review with a failed check and a second agent's finding at their lines");
});
