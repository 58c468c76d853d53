import fs from "node:fs";
import { realDisk } from "@cueloop/store";
import { faultyDisk, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { DaemonCore } from "../core.ts";

const [herdr, ghostty] = [{ tabId: "w1:t2", paneId: "w1:p2", mode: "tab" }, { terminalId: "T" }];
const FILES = ["herdr-tabs.json", "ghostty-thread-surfaces.json"];
const stored = (home) => FILES.map((name) => JSON.parse(fs.readFileSync(`${home}/${name}`, "utf8")));

function aCore(home, disk) {
  const core = new DaemonCore({ home, disk });
  onTestFinished(() => core.close());
  return core;
}

async function giveHandles(core, id) {
  await core.call("herdr.setThreadSurface", { id, ...herdr });
  await core.call("ghostty.setThreadSurface", { id, ...ghostty });
}

async function aShownThread(core) {
  const workspace = { repoRoot: "/repo", branch: "main" };
  const { id } = await core.call("session.create", { workspace, artifact: { type: "plan", content: "# A" } });
  await giveHandles(core, id);
  return id;
}

test("deleting a Thread drops its handles, and one whose Thread never existed is kept", async () => {
  const home = tempDir();
  const core = aCore(home);
  const id = await aShownThread(core);
  await giveHandles(core, "ses_never");
  expect(await core.call("herdr.getThreadSurface", { id })).toEqual(herdr);
  await core.call("session.delete", { id });
  await expect(core.call("session.delete", { id: "ses_never" })).rejects.toMatchObject({ code: "not_found" });
  expect(await core.call("ghostty.getThreadSurface", { id })).toBeNull();
  expect(stored(home)).toEqual([{ ses_never: herdr }, { ses_never: ghostty }]);
});

test("wherever a deletion is cut short, the next start has the Thread with its handles, or neither", async () => {
  const seen = new Set();
  for (let step = 0, cut = true; cut; step++) {
    const [home, copy] = [tempDir(), tempDir()];
    const { disk, fail } = faultyDisk(realDisk);
    const core = aCore(home, disk);
    const id = await aShownThread(core);
    cut = false;
    // What a kill just before this call would leave.
    fail("EIO", (_, index) => {
      if (index === step) fs.cpSync(home, copy, { recursive: true });
      cut ||= index === step;
      return false;
    });
    await core.call("session.delete", { id });
    core.close();
    if (!cut) break;
    const left = await aCore(copy).call("session.list", { view: "summary" });
    seen.add(left.length);
    expect(stored(copy)).toEqual(left.length === 1 ? [{ [id]: herdr }, { [id]: ghostty }] : [{}, {}]);
  }
  expect(seen).toEqual(new Set([0, 1]));
});

test("a handle file that cannot be read does not stop a deletion, and is put right once it can", async () => {
  const home = tempDir();
  const core = aCore(home);
  const id = await aShownThread(core);
  const file = `${home}/${FILES[0]}`;
  fs.renameSync(file, `${file}.kept`);
  fs.mkdirSync(file);
  await core.call("session.delete", { id });
  fs.rmdirSync(file);
  fs.renameSync(`${file}.kept`, file);
  expect(await core.call("herdr.getThreadSurface", { id })).toBeNull();
});

test("a claim that is retried is granted to its owner alone, after a restart too", async () => {
  const home = tempDir();
  const claim = (core, requestKey) =>
    core.call("ghostty.claimThreadSurface", { id: "ses_1" }, { requestKey });
  const first = aCore(home);
  expect([await claim(first, "a"), await claim(first, "b"), await claim(first)]).toEqual([
    true,
    false,
    false,
  ]);
  first.close();
  const second = aCore(home);
  expect([await claim(second, "a"), await claim(second, "b")]).toEqual([true, false]);
  await second.call("ghostty.releaseThreadSurface", { id: "ses_1" });
  expect([await claim(second, "b"), await claim(second, "a")]).toEqual([true, false]);
});
