import { aRepo, tempDir } from "@cueloop/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { readWorkspace } from "../index.ts";

afterEach(() => vi.unstubAllEnvs());

test("gives the root, branch, first commit and remote from a subfolder", async () => {
  const repo = aRepo({ "src/a": "" });
  const rootCommit = repo.sh("git rev-parse HEAD").trim();
  repo.sh(`git checkout -qb fix/it; git tag fix/it; commit
    git remote add fork /fork; git remote add origin git@example.invalid:a/b.git`);
  expect(await readWorkspace(`${repo.dir}/src`)).toEqual({
    repoRoot: repo.dir,
    branch: "fix/it",
    rootCommit,
    remote: "git@example.invalid:a/b.git",
  });
});

test.each([
  ["https://me:p@ss@example.invalid/a@b.git", "https://example.invalid/a@b.git"],
  ["https://token@example.invalid/a.git?access_token=x", "https://example.invalid/a.git"],
  ["ssh://git:secret@example.invalid:22/a.git", "ssh://git@example.invalid:22/a.git"],
])("drops the credentials of %s", async (url, remote) => {
  const repo = aRepo();
  repo.sh(`git remote add upstream '${url}'`);
  expect(await readWorkspace(repo.dir)).toStrictEqual({ repoRoot: repo.dir, branch: "main", remote });
});

test("a shallow clone has no first commit, and a detached HEAD no branch", async () => {
  const repo = aRepo({ a: "" });
  repo.sh(`commit; git clone -q --depth 1 "file://$PWD" clone; git -C clone checkout -q --detach`);
  expect(await readWorkspace(`${repo.dir}/clone`)).toStrictEqual({
    repoRoot: `${repo.dir}/clone`,
    branch: "detached",
    remote: `file://${repo.dir}`,
  });
});

test("a history too long to walk gives no first commit rather than a wrong one", async () => {
  const repo = aRepo();
  repo.write({ stream: "commit refs/heads/main\ncommitter t <t> 1 +0000\ndata 0\n\n".repeat(20_001) });
  repo.sh("git fast-import --quiet <stream");
  expect(await readWorkspace(repo.dir)).toStrictEqual({ repoRoot: repo.dir, branch: "main" });
});

test("outside git, or without git, the folder is the Workspace", async () => {
  const [dir, repo] = [tempDir(), aRepo()];
  expect(await readWorkspace(dir)).toEqual({ repoRoot: dir, branch: "detached" });
  vi.stubEnv("PATH", dir);
  expect(await readWorkspace(repo.dir)).toEqual({ repoRoot: repo.dir, branch: "detached" });
});
