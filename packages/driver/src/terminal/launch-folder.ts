/** The folder that holds one launch's hooks and plugins. Nothing of the user's is edited. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CueloopError } from "@cueloop/schema";
import * as v from "valibot";
import type { Launch } from "../plan/launch.ts";

/** The agent's `$EDITOR`. It hands over a waiting prompt, and runs the user's own editor for anything else. */
const EDITOR = `[ -f {dir}/prompt ] && exec mv -f {dir}/prompt "$1"
eval "exec $CUELOOP_USER_EDITOR"' "$@"'
`;

const JsonObject = v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.unknown()));

function withItems(name: string, given: string | undefined, lists: Record<string, string[]>): string {
  const parsed = v.safeParse(JsonObject, given || "{}");
  if (!parsed.success) {
    throw new CueloopError(
      "invalid_params",
      `${name} is not a JSON object, so cueloop cannot add its plugin.`,
      {
        hint: "Write it as plain JSON, with no comments, or unset it.",
      },
    );
  }
  const merged = Object.entries(lists).map(([key, items]) => [key, [parsed.output[key] ?? [], items].flat()]);
  return JSON.stringify({ ...parsed.output, ...Object.fromEntries(merged) });
}

export function makeLaunchFolder({ profile, env: given }: Launch): {
  folder: string;
  args: string[];
  env: Record<string, string>;
} {
  const run = profile?.run;
  const env = { ...given, ...run?.env };
  const added = Object.keys({ ...run?.env, ...run?.json_env });
  for (const [name, lists] of Object.entries(run?.json_env ?? {}))
    env[name] = withItems(name, given[name], lists);

  // The folder's path is written into shell commands and scripts as it is.
  const parent = /^[\w/.-]+$/.test(os.tmpdir()) && fs.existsSync(os.tmpdir()) ? os.tmpdir() : "/tmp";
  const folder = fs.mkdtempSync(path.join(parent, "cueloop-run-"));
  const fill = (text: string) => text.replaceAll("{dir}", folder);
  for (const name of added) env[name] = fill(env[name] ?? "");

  const files: Record<string, string> = { ...run?.files, "notes.jsonl": "" };
  if (run?.exact === "editor") {
    files["editor.sh"] = EDITOR;
    env.CUELOOP_USER_EDITOR = given.CUELOOP_USER_EDITOR || given.VISUAL || given.EDITOR || "vi";
    env.EDITOR = `/bin/sh ${folder}/editor.sh`;
    env.VISUAL = env.EDITOR;
  }
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), fill(content), { mode: 0o600 });
  }
  return { folder, args: run?.args.map(fill) ?? [], env };
}
