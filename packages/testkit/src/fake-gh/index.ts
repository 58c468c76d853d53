import fs from "node:fs";
import path from "node:path";
import { tempDir } from "../temp-dir.ts";

interface PostedReview {
  event: string;
  body: string;
  commit_id?: string;
  comments: { path: string; line: number; side: string; start_line?: number; body: string }[];
}

/** `offline` fails every call. `lost-reply` takes a review and then fails. `own` refuses any verdict. */
type Fault = "offline" | "logged-out" | "lost-reply" | "own";

export interface FakeGh {
  /** The path of the executable, for `CUELOOP_GH`. */
  command: string;
  url: string;
  /** Moves the head of pull request 7 to a commit with this patch, and gives the commit's id. */
  push(patch: string): string;
  /** Has `gh api ENDPOINT --jq .FIELD` answer from these replies, by their endpoints. */
  serve(replies: Record<string, object>): void;
  fail(fault: Fault | undefined): void;
  reviews(): PostedReview[];
  /** The arguments of each call, joined by spaces. */
  calls(): string[];
}

/** A `gh` with one pull request. Like the real one and GitHub, it refuses unknown flags and fields, and lines outside the diff. */
export function aFakeGh(): FakeGh {
  const dir = tempDir();
  const command = path.join(dir, "gh");
  const main = new URL("main.mjs", import.meta.url).href;
  fs.writeFileSync(command, `#!${process.execPath}\nimport("${main}").then(({ run }) => run(__dirname));\n`, {
    mode: 0o755,
  });
  const state = {
    url: "https://github.com/acme/shop/pull/7",
    commits: [] as { id: string; patch: string }[],
  };
  const save = (changes: object = {}) => {
    fs.writeFileSync(path.join(dir, "next"), JSON.stringify(Object.assign(state, changes)));
    fs.renameSync(path.join(dir, "next"), path.join(dir, "state.json"));
  };
  const lines = (name: string) =>
    fs.readFileSync(path.join(dir, name), { encoding: "utf8", flag: "a+" }).split("\n").slice(0, -1);
  save();
  return {
    command,
    url: state.url,
    push(patch) {
      const id = String(state.commits.length + 1).padStart(40, "c");
      save({ commits: [...state.commits, { id, patch }] });
      return id;
    },
    serve: (replies) => save({ replies }),
    fail: (fault) => save({ fault }),
    reviews: () => lines("reviews").map((line) => JSON.parse(line) as PostedReview),
    calls: () => lines("calls"),
  };
}
