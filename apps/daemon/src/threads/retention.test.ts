import fs from "node:fs";
import { realDisk } from "@cueloop/store";
import { faultyDisk, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { DaemonCore } from "../core.ts";

const workspace = { repoRoot: "/repo", branch: "main" };

/** Each `on` is a run of the daemon that starts on that day. */
function aHome(toml = "") {
  const home = tempDir();
  fs.writeFileSync(`${home}/config.toml`, toml);
  vi.stubEnv("CUELOOP_CONFIG", `${home}/config.toml`);
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  let core;
  onTestFinished(() => {
    core.close();
    vi.useRealTimers();
    vi.unstubAllEnvs();
  });
  const { disk, calls } = faultyDisk(realDisk);
  const call = (...args) => core.call(...args);
  return {
    home,
    call,
    calls,
    on(day) {
      core?.close();
      vi.setSystemTime(Date.UTC(2026, 0, day));
      calls.length = 0;
      core = new DaemonCore({ home, disk });
    },
    create: async (content) =>
      (await call("session.create", { workspace, artifact: { type: "plan", content } })).id,
    approve: (id) => call("session.sendMessage", { id, outcome: "approved" }),
    listed: async () => (await call("session.list", { view: "summary" })).map(({ id }) => id),
    blobs: () =>
      fs
        .readdirSync(`${home}/store/blobs`)
        .map((name) => fs.readFileSync(`${home}/store/blobs/${name}`, "utf8")),
  };
}

test("a Thread and its handles are gone from the first request, counting from its verdict", async () => {
  const { on, call, create, approve, listed, calls } = aHome();
  on(1);
  const [early, late, pending] = [await create("early"), await create("late"), await create("pending")];
  await approve(early);
  await call("herdr.setThreadSurface", { id: early, tabId: "w1:t1", paneId: "w1:p1" });
  await call("ghostty.setThreadSurface", { id: "ses_never", terminalId: "kept" });
  on(20);
  await approve(late);

  on(40);
  expect(calls.filter(({ path }) => path.includes("/threads"))).toEqual([]);
  await expect(call("session.get", { id: early })).rejects.toMatchObject({ code: "not_found" });
  expect(await listed()).toEqual([late, pending]);
  expect(await call("herdr.getThreadSurface", { id: early })).toBeNull();
  expect(await call("ghostty.getThreadSurface", { id: "ses_never" })).toEqual({ terminalId: "kept" });
});

test("a pending Delivery protects its Thread, until a start after it is acknowledged", async () => {
  const { on, call, create, approve, listed } = aHome();
  on(1);
  const id = await create("plan");
  const binding = await call("harness.bind", { threadId: id, harness: "pi", harnessSessionId: "s1" });
  await approve(id);
  on(99);
  const [{ delivery }] = await call("delivery.pending", { bindingId: binding.id });
  await call("delivery.acknowledge", { deliveryId: delivery.id });
  expect(await listed()).toEqual([id]);
  on(99);
  expect(await listed()).toEqual([]);
});

test.each([
  ["[cleanup]\nperiod_days = 1.5", 0],
  ["[cleanup]\nperiod_days = 0", 1],
  ["[cleanup]\nperiod_days = 365", 1],
  ['[cleanup]\nperiod_days = "365"', 1],
  ["[cleanup\nperiod_days = 365", 1],
  ["[clean_up]\nperiod_days = 365", 1],
  ["period_days = 365", 1],
  ["unknown = true", 0],
  ["unknown = true\n# period_days = 365", 0],
])("with %j, %i Thread is left after 60 days", async (toml, left) => {
  const { on, create, approve, listed } = aHome(toml);
  on(1);
  await approve(await create("plan"));
  on(61);
  expect(await listed()).toHaveLength(left);
});

test("nothing expires while the file that CUELOOP_CONFIG names is missing", async () => {
  const { on, home, create, approve, listed } = aHome("[cleanup]\nperiod_days = 0");
  on(1);
  await approve(await create("plan"));
  fs.rmSync(`${home}/config.toml`);
  on(61);
  expect(await listed()).toHaveLength(1);
});

test("blobs go once nothing uses them, and a damaged Thread's are kept", async () => {
  const { on, home, call, create, approve, blobs } = aHome();
  on(1);
  await approve(await create("expired"));
  await approve(await create("shared"));
  const [, damaged, deleted] = [await create("shared"), await create("damaged"), await create("deleted")];
  fs.appendFileSync(`${home}/store/threads/${damaged}.json`, "garbage");
  on(40);
  await call("session.list", {});
  await call("session.delete", { id: deleted });
  await expect.poll(() => blobs().sort()).toEqual(["damaged", "shared"]);
  expect(fs.readdirSync(`${home}/store/threads`)).toHaveLength(1);
});
