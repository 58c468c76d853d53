import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { tempDir } from "./temp-dir.ts";

/** Keeps the developer's own git settings and identity out of a test. */
export const gitEnv = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
};

type Files = Record<string, string | Uint8Array>;

export interface Repo {
  dir: string;
  write(files: Files): void;
  /** Runs a script under `bash -e`, where `commit` adds and commits everything. Returns its stdout. */
  sh(script: string): string;
}

/** Writes files and runs scripts in `dir`, with `env` on top of the test's own git settings. */
export function shellIn(dir: string, env: NodeJS.ProcessEnv = {}): Repo {
  return {
    dir,
    write(files) {
      for (const [name, content] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
        fs.writeFileSync(path.join(dir, name), content);
      }
    },
    sh: (script) =>
      execFileSync(
        "bash",
        ["-ec", `commit() { git add -A; git commit -qm change --allow-empty; }\n${script}`],
        {
          cwd: dir,
          env: { PATH: process.env.PATH, HOME: dir, LANG: "C.UTF-8", ...gitEnv, ...env },
          encoding: "utf8",
          maxBuffer: Infinity,
          stdio: ["ignore", "pipe", "pipe"],
        },
      ),
  };
}

/** A new repository on `main`, with `committed` as its first commit if given. */
export function aRepo(committed?: Files): Repo {
  const repo = shellIn(tempDir());
  // Git before 2.28 has no `init -b`.
  repo.sh("git init -q; git symbolic-ref HEAD refs/heads/main");
  if (committed) {
    repo.write(committed);
    repo.sh("commit");
  }
  return repo;
}
