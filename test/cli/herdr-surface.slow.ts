import { aFakeHerdr, aTmuxServer } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

const PLAN = "# Cache it\n\nKeep the answers.\n";

test.runIf(process.platform === "linux")(
  "a review that is on screen in herdr is not opened again",
  async () => {
    const [cueloop, herdr] = [aCueloop(), await aFakeHerdr()];
    const plan = async () => (await cueloop.run(["plan", "-"], { input: PLAN, env: herdr.env })).stderr;
    expect(await plan()).toContain("now open in herdr");
    const screen = aTmuxServer(cueloop.env).open(["sh", "-c", herdr.panes[1].typed[0]]);
    await screen.shows("Keep the answers.");
    herdr.panes[1].pid = Number(screen.format("#{pane_pid}"));
    expect(screen.format("#{pane_current_command}")).toBe("cueloop");
    expect(await plan()).toContain("already open in herdr");
    expect(herdr.panes).toHaveLength(2);
  },
);

test.for([
  ["herdr", "exec -a herdr bash"],
  ["tmux", "exec bash"],
])(
  "with the variables of both, the review opens in %s when that is the inner one",
  async ([inner, start]) => {
    const [cueloop, herdr] = [aCueloop(), await aFakeHerdr()];
    const tmux = aTmuxServer({ ...cueloop.env, ...herdr.env });
    const plan = `echo Plan | TERM_PROGRAM=tmux ${cueloop.argv.join(" ")} plan - >/dev/null; cat`;
    const agent = tmux.open(["bash", "-c", `${start} -c '${plan}; true'`], { cols: 200 });
    await agent.shows(`now open in ${inner}`);
  },
);
