import { needsProgram } from "./programs.ts";
import { aRepo, type Repo, shellIn } from "./repo.ts";
import { tempDir } from "./temp-dir.ts";

export const JJ_LAYOUTS = ["colocated", "not colocated", "second workspace"] as const;

/** A jj workspace with an empty working copy, on a commit of these files that has the bookmark `main`. */
export function aJjRepo(layout: (typeof JJ_LAYOUTS)[number], committed: Record<string, string>): Repo {
  needsProgram("jj");
  const env = { HOME: tempDir(), JJ_USER: "test", JJ_EMAIL: "test@example.invalid", JJ_EDITOR: "true" };
  const first = shellIn(layout === "not colocated" ? tempDir() : aRepo().dir, env);
  first.write(committed);
  first.sh(`jj git init ${layout === "not colocated" ? "--no-colocate" : "--colocate"}
    jj commit -m first; jj bookmark create main -r @-`);
  if (layout !== "second workspace") return first;
  const second = shellIn(tempDir(), env);
  // The first workspace moves on, so that git's HEAD and index are wrong for the second.
  first.sh(
    `jj workspace add --name second ${second.dir}; echo elsewhere > elsewhere; jj commit -m elsewhere`,
  );
  return second;
}
