/** Kills the daemon around each step of a typed Delivery, from a `tmux` that stands in front of the real one. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aLoop } from "./loop.ts";

const PASTE = 1;
const ENTER = 2;

/** Both the paste and the Enter go through a buffer. */
async function aLoopThatCrashes(when, step) {
  const dir = tempDir();
  const tmux = execFileSync("sh", ["-c", "command -v tmux"], { encoding: "utf8" }).trim();
  const crash = `kill -9 $PPID; touch ${dir}/crashed`;
  const script = `#!/bin/sh
    case "$*" in *paste-buffer*cueloop*|*cueloop*paste-buffer*) ;; *) exec ${tmux} "$@" ;; esac
    echo >>${dir}/steps
    [ "$(wc -l <${dir}/steps)" -eq ${step} ] || exec ${tmux} "$@"
    ${when === "after" ? `${tmux} "$@"` : ":"}; ${crash}`;
  fs.writeFileSync(`${dir}/tmux`, script, { mode: 0o755 });
  const loop = await aLoop({ env: { PATH: `${dir}:${process.env.PATH}` } });
  return {
    ...loop,
    crashed: () => expect.poll(() => fs.existsSync(`${dir}/crashed`)).toBe(true),
    timesTyped: () => loop.agent.recorded("input").join("").split("Keep undefined").length - 1,
  };
}

test("after the verdict is stored: it is typed once", async () => {
  const { cueloop, agent, requestChanges, waitsFor, reaches } = await aLoop();
  agent.prompt("@work");
  await agent.shows("esc to interrupt");
  await requestChanges("Keep undefined");
  await waitsFor("busy");
  await cueloop.killDaemon();
  agent.release();
  await reaches({ delivered: true });
  expect(agent.recorded("prompt")).toEqual(["@work", expect.stringContaining("Keep undefined")]);
});

test("after the intent is stored: it is shown as unconfirmed, and typed only when the person says so", async () => {
  const { cueloop, id, requestChanges, crashed, reaches, timesTyped } = await aLoopThatCrashes(
    "before",
    PASTE,
  );
  await requestChanges("Keep undefined");
  await crashed();
  await reaches({ delivered: false, hold: { reason: "unconfirmed", detail: expect.any(String) } });
  expect(timesTyped()).toBe(0);
  await cueloop.text(["session", "resend", id]);
  await reaches({ delivered: true });
  expect(timesTyped()).toBe(1);
});

test.each([
  ["after", "the paste", PASTE],
  ["before", "the Enter", ENTER],
  ["after", "the Enter", ENTER],
])("%s %s: it arrives, and is not typed again", async (when, _, step) => {
  const { agent, requestChanges, crashed, reaches, timesTyped } = await aLoopThatCrashes(when, step);
  await requestChanges("Keep undefined");
  await crashed();
  await reaches({ delivered: true });
  expect([timesTyped(), agent.recorded("prompt").length]).toEqual([1, 1]);
});

test("after the paste, with words that the person then added: nothing is pressed", async () => {
  const { agent, requestChanges, crashed, reaches, timesTyped } = await aLoopThatCrashes("after", PASTE);
  await requestChanges("Keep undefined");
  await crashed();
  agent.type(" and my own words");
  await agent.shows("my own words");
  await reaches({ delivered: false, hold: { reason: "unconfirmed", detail: expect.any(String) } });
  expect(agent.recorded("prompt")).toEqual([]);
  agent.press("Enter");
  await reaches({ delivered: true });
  expect(timesTyped()).toBe(1);
});

test("after the Enter, with a dialog open by now: it is not answered", async () => {
  const { agent, requestChanges, crashed, reaches, timesTyped } = await aLoopThatCrashes("after", ENTER);
  await requestChanges("Keep undefined @shell rm -rf build");
  await crashed();
  await agent.shows("Do you want");
  await reaches({ hold: { reason: "unconfirmed", detail: expect.any(String) } });
  agent.press("Escape");
  await reaches({ delivered: true });
  expect([timesTyped(), agent.recorded("approved")]).toEqual([1, []]);
});

test("after the acknowledgement: nothing more happens", async () => {
  const { cueloop, agent, repo, requestChanges, reaches } = await aLoop();
  await requestChanges("Keep undefined");
  await reaches({ delivered: true });
  await cueloop.killDaemon();
  // The next round shows that the new daemon has taken the Thread up.
  repo.write({ "cache.ts": "return 0;\n" });
  await reaches({ revision: 2 });
  expect(agent.recorded("prompt")).toHaveLength(1);
});
