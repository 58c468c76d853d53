import { DaemonCore } from "@cueloop/daemon";
import { realDisk } from "@cueloop/store";
import type { Cueloop } from "../support/cueloop.ts";

export const PLAN = "# Plan\n\nDo it.\n";
export const workspace = { repoRoot: "/repo", branch: "main" };

/** Every tenth is left pending. Nothing is synced, which only shortens the set-up. */
export async function fillHome({ paths }: Cueloop, threads = 10_000): Promise<void> {
  const core = new DaemonCore({ home: paths.home, disk: { ...realDisk, sync() {} } });
  for (let each = 0; each < threads; each++) {
    const artifact = { type: "plan", content: `# Plan ${each}\n\nDo it.\n` } as const;
    const source = { kind: "file", path: `/repo/plans/${each}.md` } as const;
    const { id } = await core.call("session.open", { workspace, artifact, source, view: "summary" });
    if (each % 10 > 0) await core.call("session.sendMessage", { id, outcome: "approved", view: "summary" });
  }
  core.close();
}
