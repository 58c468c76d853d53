/** The built `cueloop` in a real jj workspace. */
import { aJjRepo, type JJ_LAYOUTS } from "@cueloop/testkit";
import { aCueloop, type Cueloop } from "../support/cueloop.ts";

export const TEN_LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n";

/** Gives a Thread's changed lines by file, its notices, and why it is out of date if it is. */
export async function readReview(cueloop: Cueloop, id: string) {
  const client = await cueloop.connect();
  const { artifact } = await client.call("session.get", { id });
  const { newerSource, title, stale } = await client.call("session.get", { id, view: "discussion" });
  const sections = artifact.content.split(/^diff --git a\/\S+ b\//m).slice(1);
  const lines = sections.map((text) => [
    text.split("\n")[0],
    (text.match(/^[+-](?![+-]{2} [ab/]).*/gm) ?? []).join(" "),
  ]);
  const notices = newerSource?.about.notices.map((notice) => notice.text ?? notice.operation ?? notice.type);
  return { title, lines: Object.fromEntries(lines), notices, stale: stale?.detail };
}

export function aJjReview(layout: (typeof JJ_LAYOUTS)[number], files: Record<string, string> = { a: "a\n" }) {
  const repo = aJjRepo(layout, files);
  const cueloop = aCueloop();
  const run = (args: string[], env?: NodeJS.ProcessEnv) =>
    cueloop.run(["diff", "--no-tui", ...args], { cwd: repo.dir, env });
  const open = (...args: string[]) => cueloop.text(["diff", "--no-tui", ...args], { cwd: repo.dir });
  const read = (id: string) => readReview(cueloop, id);
  return {
    repo,
    cueloop,
    run,
    open,
    read,
    linesOf: async (...args: string[]) => (await read(await open(...args))).lines,
    /** Runs the script, and reads the Thread as it then is. */
    after(script: string, id: string) {
      repo.sh(script);
      return read(id);
    },
    operations: () => repo.sh("jj op log --ignore-working-copy --no-graph -T id"),
  };
}
