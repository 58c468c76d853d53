import { createHash, randomBytes } from "node:crypto";
import { aGitHub, aRepo, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aSharedTree } from "../changes/shared-tree.ts";
import { aCueloop, type Cueloop } from "../support/cueloop.ts";
import { aPng } from "../support/png.ts";

const [red, green, blue] = [aPng(8, 8), aPng(9, 9, [0, 200, 0]), aPng(10, 10, [0, 0, 200])];
/** Too large for a patch to carry its bytes. */
const large = (shade: number) => aPng(600, 600, [shade, 0, 0]);
const svg = (radius: number) => `<svg xmlns="http://www.w3.org/2000/svg">\n<circle r="${radius}"/>\n</svg>\n`;
const hashOf = (bytes: Uint8Array | string) => createHash("sha256").update(bytes).digest("hex");

/** Each side is given as the hash of its bytes, or as the code of its refusal. */
async function imagesOf(cueloop: Cueloop, id: string) {
  const client = await cueloop.connect();
  return (path: string, more: { revision?: number; scope?: number | "tree" } = {}) =>
    Promise.all(
      (["old", "new"] as const).map((side) =>
        client.call("session.image", { id, path, side, ...more }).then(
          ({ base64 }) => hashOf(Buffer.from(base64, "base64")),
          (error: { code: string }) => error.code,
        ),
      ),
    );
}

test("a work tree, the index and a range give both sides of every kind of change", async () => {
  const moved = aPng(20, 20);
  const before = { "a.png": red, "gone.png": blue, "from.png": moved, "big.png": large(1), "i.svg": svg(1) };
  const repo = aRepo(before);
  repo.sh("rm gone.png; mkdir to; mv from.png to/moved.png");
  const added = Buffer.from("GIF89a\0 and the rest");
  repo.write({ "a.png": green, "new é.gif": added, "big.png": large(2), "i.svg": svg(2), "n.svg": svg(3) });
  const cueloop = aCueloop();
  for (const [script, args] of [
    ["", []],
    ["git add -A", ["--staged"]],
    ["commit; rm -r *", ["HEAD~1..HEAD"]],
  ] as const) {
    repo.sh(script);
    const sides = await imagesOf(
      cueloop,
      await cueloop.text(["diff", ...args, "--no-tui"], { cwd: repo.dir }),
    );
    expect(await sides("a.png")).toEqual([red, green].map(hashOf));
    expect(await sides("big.png")).toEqual([large(1), large(2)].map(hashOf));
    expect(await sides("i.svg")).toEqual([svg(1), svg(2)].map(hashOf));
    expect(await sides("to/moved.png")).toEqual([moved, moved].map(hashOf));
    expect(await sides("gone.png")).toEqual([hashOf(blue), "not_found"]);
    expect(await sides("new é.gif")).toEqual(["not_found", hashOf(added)]);
    expect(await sides("n.svg")).toEqual(["not_found", hashOf(svg(3))]);
  }
});

test("an earlier round gives its own bytes or none, and never those that are in the work tree now", async () => {
  const noisy = Buffer.concat([red, randomBytes(100_000)]);
  const edited = Buffer.concat([noisy, Buffer.from("more")]);
  const repo = aRepo({ "a.png": red, "delta.png": noisy, "big.png": large(1) });
  repo.write({ "a.png": green, "delta.png": edited, "big.png": large(2) });
  const cueloop = aCueloop();
  const id = await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });
  const client = await cueloop.connect();
  expect((await client.call("session.content", { id, path: "delta.png" })).content).toContain("\ndelta ");
  await client.call("session.sendMessage", { id, outcome: "changes_requested", summary: "Bluer." });
  repo.write({ "a.png": blue, "delta.png": blue, "big.png": large(3) });
  await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });

  const sides = await imagesOf(cueloop, id);
  expect(await sides("a.png")).toEqual([red, blue].map(hashOf));
  expect(await sides("a.png", { revision: 1 })).toEqual([red, green].map(hashOf));
  expect(await sides("delta.png", { revision: 1 })).toEqual([noisy, edited].map(hashOf));
  expect(await sides("big.png", { revision: 1 })).toEqual([hashOf(large(1)), "not_found"]);
});

test("nothing is given but the diff's own images", async () => {
  const outside = tempDir();
  const secret = aPng(12, 12);
  const repo = aRepo({ "same.png": red, "notes.txt": "one\n" });
  repo.write({ "notes.txt": "two\n", "fake.png": "\0password", "huge.png": aPng(1700, 1700), secret });
  repo.sh(`mv secret ${outside}/secret.png; ln -s ${outside}/secret.png link.png; ln -s ${outside} out`);
  const cueloop = aCueloop();
  const sides = await imagesOf(cueloop, await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir }));
  for (const path of ["same.png", "notes.txt", "link.png", "out/secret.png", `${outside}/secret.png`])
    expect(await sides(path), path).toEqual(["not_found", "not_found"]);
  expect(await sides("fake.png")).toEqual(["not_found", "invalid_params"]);
  expect(await sides("huge.png")).toEqual(["not_found", "too_large"]);

  // A patch that is handed in can name any path, even with the right hash.
  const blob = repo.sh(`git hash-object ${outside}/secret.png`).trim();
  const paths = ["link.png", "out/secret.png", `../${outside.split("/").at(-1)}/secret.png`];
  const input = paths
    .map(
      (path) =>
        `diff --git a/${path} b/${path}\nindex ${blob}..${blob} 100644\nBinary files a/${path} and b/${path} differ\n`,
    )
    .join("");
  const given = await imagesOf(
    cueloop,
    await cueloop.text(["diff", "-", "--no-tui"], { cwd: repo.dir, input }),
  );
  for (const path of paths) expect(await given(path), path).toEqual(["not_found", "not_found"]);
});

test("a patch that is handed in gives what it carries, and what the repository has", async () => {
  const repo = aRepo({ "a.png": red });
  repo.write({ "a.png": green });
  const cueloop = aCueloop();
  for (const [command, cwd] of [
    ["git diff", repo.dir],
    ["git diff --binary", tempDir()],
  ] as const) {
    const id = await cueloop.text(["diff", "-", "--no-tui"], { cwd, input: repo.sh(command) });
    expect(await (await imagesOf(cueloop, id))("a.png")).toEqual([red, green].map(hashOf));
  }
});

test("images in a submodule and in Git LFS are found", async () => {
  const repo = aRepo();
  const pointer = (bytes: Buffer) => {
    const hash = hashOf(bytes);
    repo.write({ [`.git/lfs/objects/${hash.slice(0, 2)}/${hash.slice(2, 4)}/${hash}`]: bytes });
    return `version https://git-lfs.github.com/spec/v1\noid sha256:${hash}\nsize ${bytes.length}\n`;
  };
  repo.write({ "lib/a.png": large(1), "lfs.png": pointer(red) });
  repo.sh("(cd lib; git init -q -b main; commit); git submodule -q add ./lib lib; commit");
  repo.write({ "lib/a.png": large(2), "lfs.png": pointer(green) });
  const cueloop = aCueloop();
  const sides = await imagesOf(cueloop, await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir }));
  expect(await sides("lib/a.png")).toEqual([large(1), large(2)].map(hashOf));
  expect(await sides("lfs.png")).toEqual([red, green].map(hashOf));
});

test("an agent's changes give that agent's versions, in the review and in each turn", async () => {
  const { agent, repo, cueloop } = aSharedTree({ "f.txt": "one\n" });
  const made = aRepo();
  made.write({ 1: large(1), 2: large(2), blue });
  repo.sh(`cp ${made.dir}/blue from.png; commit`);
  const a = await agent();
  await a.turn(`@run cp ${made.dir}/1 a.png\n@run mv from.png to.png`);
  // Asking takes a snapshot, without which the next turn could overwrite a version that none has caught.
  expect(await a.turns()).toHaveLength(1);
  await a.turn(`@run cp ${made.dir}/2 a.png`);
  const sides = await imagesOf(cueloop, await a.review());
  expect(await sides("a.png")).toEqual(["not_found", hashOf(large(2))]);
  expect(await sides("to.png")).toEqual([blue, blue].map(hashOf));
  expect(await sides("a.png", { scope: 2 })).toEqual([large(1), large(2)].map(hashOf));
  expect(await sides("a.png", { scope: "tree" })).toEqual(["not_found", hashOf(large(2))]);
});

test("a pull request that is not checked out gives its images through gh", async () => {
  const theirs = aRepo({ "art/a b.png": red });
  theirs.write({ "art/a b.png": green });
  const github = await aGitHub();
  const head = github.push(theirs.sh("git diff"));
  const api = "repos/acme/shop";
  github.replies = {
    [`${api}/compare/${github.baseCommit}...${head}?per_page=1`]: { merge_base_commit: { sha: "fork" } },
    [`${api}/contents/art/a%20b.png?ref=fork`]: { sha: "1" },
    [`${api}/contents/art/a%20b.png?ref=${head}`]: { sha: "2" },
    [`${api}/git/blobs/1`]: { content: red.toString("base64") },
    [`${api}/git/blobs/2`]: { content: green.toString("base64").replace(/.{60}/g, "$&\n") },
  };
  const cueloop = aCueloop({ env: github.env });
  const sides = await imagesOf(cueloop, await cueloop.text(["review", "7", "--no-tui"]));
  expect(await sides("art/a b.png")).toEqual([red, green].map(hashOf));
});
