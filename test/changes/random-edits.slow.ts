/** Two agents and the person edit one real work tree at random, with commits. `CHANGES_SEEDS` asks for more seeds. */
import fs from "node:fs";
import path from "node:path";
import { seeded, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aSharedTree } from "./shared-tree.ts";

const SEEDS = Array.from({ length: Number(process.env.CHANGES_SEEDS ?? 3) }, (_, seed) => seed);
const STEPS = 14;
const NAMES = [
  "a.txt",
  "b.txt",
  "deep/er/c.txt",
  "with space.txt",
  "latin1.txt",
  "crlf.txt",
  "new/d.txt",
  "e.bin",
];

const linesOf = (tag, ending = "\n") => Array.from({ length: 30 }, (_, n) => `${tag} ${n}${ending}`).join("");

/** Gives every file's permissions and bytes, or its target if it is a link. */
function stateOf(dir) {
  const names = fs
    .readdirSync(dir, { recursive: true, encoding: "utf8" })
    .filter((name) => !/^\.git(\/|$)/.test(name));
  return new Map(
    names.sort().flatMap((name) => {
      const file = path.join(dir, name);
      const stats = fs.lstatSync(file);
      if (stats.isDirectory()) return [];
      const content = stats.isSymbolicLink() ? fs.readlinkSync(file) : fs.readFileSync(file, "latin1");
      return [[name, `${stats.mode.toString(8)}\n${content}`]];
    }),
  );
}

const changedBetween = (a, b) =>
  [...new Set([...a.keys(), ...b.keys()])]
    .filter((name) => a.get(name) !== b.get(name))
    .sort((x, y) => (x < y ? -1 : 1));

/** Returns a shell command that changes one file. Each line that it adds holds `tag`. */
function randomEdit(random, tag, state) {
  const name = NAMES[random(NAMES.length)];
  const file = `'${name}'`;
  const create = `rm -f ${file}; mkdir -p "$(dirname ${file})"; printf '${name === "e.bin" ? "\\000\\377" : ""}${tag}\\n' > ${file}`;
  if (!state.get(name)?.startsWith("100") || name === "e.bin") return create;
  const line = 1 + random(30);
  const sed = (script) => `LC_ALL=C sed -i '${script}' ${file}`;
  const edits = [
    sed(`${line}s/.*/${tag}/`),
    sed(`${line}a ${tag}`),
    sed(`${line}d`),
    `echo ${tag} >> ${file}`,
  ];
  const rarer = [
    `rm ${file}`,
    `chmod ${["755", "644", "600"][random(3)]} ${file}`,
    `rm ${file}; ln -s ${tag} ${file}`,
  ];
  return random(4) > 0 ? edits[random(edits.length)] : rarer[random(rarer.length)];
}

const tagsIn = (state) => [...state.values()].join().match(/step\d+x/g) ?? [];

function expectOnlyTurnGone(before, after, { tag, paths }) {
  expect(paths).toEqual(expect.arrayContaining(changedBetween(before, after)));
  expect(tagsIn(after)).not.toContain(tag);
  expect(tagsIn(after)).toEqual(expect.arrayContaining(tagsIn(before).filter((other) => other !== tag)));
}

function expectExplained({ message }, paths) {
  expect(
    [...paths, "no recorded changes"].some((words) => message.includes(words)),
    message,
  ).toBe(true);
}

test.each(SEEDS)(
  "seed %i: every change is a turn's or the person's, and undo and then redo restores every byte and mode",
  async (seed) => {
    const random = seeded(seed);
    const { agent, repo, cueloop } = aSharedTree({
      ".gitattributes": "crlf.txt text eol=crlf\n",
      ...Object.fromEntries(NAMES.slice(0, 4).map((name) => [name, linesOf(name)])),
      "latin1.txt": Buffer.from(linesOf("café"), "latin1"),
      "crlf.txt": linesOf("crlf", "\r\n"),
    });
    const agents = await Promise.all([agent(), agent({ record: false })]);
    const client = await cueloop.connect();
    const tmuxSocket = cueloop.env.TMUX.split(",")[0];
    const scripts = tempDir();
    const made = [];

    for (let step = 0; step < STEPS; step++) {
      const by = agents[random(3)];
      const before = stateOf(repo.dir);
      const edits = Array.from(
        { length: 1 + random(3) },
        () => `(${randomEdit(random, `step${step}x`, before)}) 2>/dev/null || true`,
      );
      const commit =
        random(3) === 0
          ? "git add -A; git -c user.name=test -c user.email=test@example.invalid commit -qm step --allow-empty"
          : "";
      const script = `${scripts}/${step}.sh`;
      fs.writeFileSync(script, [...edits, commit].join("\n"));
      if (!by) {
        repo.sh(`sh ${script}`);
        continue;
      }
      const n = made.filter((turn) => turn.by === by).length + 1;
      // The edits wait until the turn has been seen, since those of a turn that no look saw may be marked as shared.
      fs.writeFileSync(`${script}.held`, `until [ -e ${script}.seen ]; do sleep 0.02; done; sh ${script}`);
      const text = `@stall 0.3\n@run sh ${script}.held`;
      await client.call("agent.send", { agent: by.id, tmuxSocket, text });
      const agentNow = () => client.call("agent.get", { agent: by.id, tmuxSocket });
      await expect.poll(agentNow).toMatchObject({ state: "running" });
      fs.writeFileSync(`${script}.seen`, "");
      const turnsOf = async () => (await client.call("agent.turns", { agent: by.id, tmuxSocket })).turns;
      await expect.poll(async () => (await turnsOf())[n - 1]?.endedAt).toBeTruthy();
      await expect.poll(agentNow).toMatchObject({ state: "done" });
      // Asking takes a snapshot, without which the next step could overwrite a version that none has caught.
      await turnsOf();
      made.push({ by, n, tag: `step${step}x`, paths: changedBetween(before, stateOf(repo.dir)) });
    }

    for (const by of agents) {
      const listed = (await by.turns()).map(({ files }) =>
        files.map((file) => file.path + (file.shared ? " shared" : "")),
      );
      expect(listed).toEqual(made.filter((turn) => turn.by === by).map(({ paths }) => paths));
    }

    const present = stateOf(repo.dir);
    const repository = () => repo.sh("cd .git; find . -type f -printf '%p %s %T@\\n' | sort");
    const repositoryBefore = repository();
    let undone = 0;
    for (const { by, n, tag, paths } of made.toReversed()) {
      const target = { agent: by.id, tmuxSocket };
      const refusal = await client.call("agent.undo", { ...target, turn: n }).then(
        () => undefined,
        (error) => error,
      );
      if (refusal) expectExplained(refusal, paths);
      else {
        undone++;
        expectOnlyTurnGone(present, stateOf(repo.dir), { tag, paths });
        await client.call("agent.redo", target);
      }
      expect(stateOf(repo.dir)).toEqual(present);
    }
    expect(undone).toBeGreaterThan(0);
    expect(repository()).toBe(repositoryBefore);
  },
);
