/** An agent's own changes in a jj workspace, while the agent runs jj commands. */
import { aJjRepo, JJ_LAYOUTS } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";
import { filesOf } from "../changes/shared-tree.ts";
import { aRadar } from "../panes/radar.ts";
import { aWorkingAgent } from "../undo/working-agent.ts";
import { readReview, TEN_LINES } from "./jj-review.ts";

const OTHER_WORK = `jj new main -m other; echo theirs > theirs; echo 11 >> long; echo other > a
  jj bookmark create other; jj new main`;

describe.for(JJ_LAYOUTS)("%s", (layout) => {
  async function anAgentInJj() {
    const working = await aWorkingAgent({ a: "a\n", long: TEN_LINES }, (files) => {
      const repo = aJjRepo(layout, files);
      repo.sh(OTHER_WORK);
      return repo;
    });
    const { cueloop, agent, repo, turn, turns } = working;
    return {
      ...working,
      /** Resolves to the files of a turn in which the agent runs this script. */
      async runs(script: string) {
        await turn("Work", () => repo.sh(script));
        return filesOf((await turns()).at(-1));
      },
      review: async () => readReview(cueloop, await cueloop.text(["diff", "--by", agent.id, "--no-tui"])),
    };
  }

  test("its work stays its own through jj commit and jj new, and can be undone", async () => {
    const { cueloop, client, repo, agent, runs, review, read } = await anAgentInJj();
    repo.write({ mine: "the person's\n" });
    expect(await runs("echo A > a; jj commit -m one; echo b > b; jj new")).toEqual(["a +1 -1", "b +1 -0"]);
    expect(await runs("echo c > c; jj squash; jj describe -m three")).toEqual(["c +1 -0"]);
    const before = repo.sh("jj op log --ignore-working-copy -T id");
    expect(await review()).toMatchObject({ notices: [] });
    expect((await review()).lines).toEqual({ a: "-a +A", b: "+b", c: "+c" });
    const work = async () => (await client.call("inbox.list", { types: ["pane"], all: true })).items[0].work;
    await client.subscribe(() => {}, { live: ["rows.changed"] });
    await expect.poll(work).toMatchObject({ changes: { files: 3 } });
    await cueloop.text(["undo", agent.id, "--turn", "1"]);
    expect([read("a"), repo.sh("ls")]).toEqual(["a\n", "a\nc\nlong\nmine\n"]);
    expect(repo.sh("jj op log --ignore-working-copy -T id")).toBe(before);
  });

  test("what jj edit, jj new and jj rebase bring in is not its work", async () => {
    const { runs, review } = await anAgentInJj();
    expect(await runs("jj edit other; echo b > b")).toEqual(["b +1 -0"]);
    expect(await review()).toMatchObject({ lines: { b: "+b" }, notices: ["jj edit"] });
    expect(await runs("jj new main")).toEqual([]);
    const edit = "sed -i.bak s/^2/two/ long; rm long.bak";
    expect(await runs(`${edit}; jj describe -m two; jj rebase -r @ -d other`)).toEqual(["long +1 -1"]);
    expect(await runs("jj restore long")).toEqual(["long +1 -1"]);
  });

  test("the markers of a conflict are not its work, and resolving it is", async () => {
    const { runs } = await anAgentInJj();
    expect(await runs("echo A > a; jj describe -m mine")).toEqual(["a +1 -1"]);
    expect(await runs("jj rebase -r @ -d other")).toEqual([]);
    expect(await runs("echo both > a; jj status")).toEqual([expect.stringMatching(/^a \+1 -\d$/)]);
  });

  test("what it committed before cueloop first saw it is in its review", async () => {
    const radar = aRadar();
    const repo = aJjRepo(layout, { a: "a\n" });
    // The agent's first action is looked up by its second, so the repository has to be older than that.
    const madeAt = Date.now();
    const agent = await radar.agent({ cwd: repo.dir, signal: true });
    await expect.poll(() => Date.now() - madeAt).toBeGreaterThan(2000);
    agent.prompt(
      "@run echo A > a; jj commit -m one --config user.name=robo --config user.email=robo@example.invalid",
    );
    await agent.shows("Done.");
    const id = await radar.cueloop.text(["diff", "--by", agent.id, "--no-tui"]);
    expect(await readReview(radar.cueloop, id)).toMatchObject({
      lines: { a: "-a +A" },
      notices: ["whole-tree"],
    });
  });

  test("with snapshots off, its review is the whole working copy", async () => {
    const radar = aRadar();
    const repo = aJjRepo(layout, { a: "a\n" });
    const config = `${radar.cueloop.dir}/.config/cueloop`;
    repo.sh(
      `mkdir -p ${config}; printf '[snapshots]\\nenabled = false\\n' > ${config}/config.toml; echo A > a`,
    );
    const agent = await radar.agent({ cwd: repo.dir });
    const id = await radar.cueloop.text(["diff", "--by", agent.id, "--no-tui"]);
    expect(await readReview(radar.cueloop, id)).toMatchObject({
      lines: { a: "-a +A" },
      notices: ["whole-tree"],
    });
  });
});
