/** Finds the checks of a work tree: the person's own, and those that its repository proposes and they have allowed. */
import fs from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { type CheckSettings, loadSettings } from "@cueloop/config/settings";
import type { CheckProposal } from "@cueloop/protocol/internal";
import { CueloopError } from "@cueloop/schema";
import type { Store } from "@cueloop/store";
import { sha256 } from "@cueloop/store/internal";
import * as v from "valibot";
import { openRecentList, type RecentList } from "../recent-list.ts";

export type Check = CheckProposal["checks"][number];

const hashOf = (value: unknown) => sha256(JSON.stringify(value));

/** An allowance is for all that a check's entry says. */
const textIdOf = ({ name, command, timeoutMs, returns }: Omit<Check, "isAllowed">) =>
  hashOf([name, command, timeoutMs, returns]);

export const idOfChecks = (checks: Check[]): string =>
  hashOf(checks.map((check) => [textIdOf(check), check.isAllowed]));

export class CheckList {
  /** Has the ids of the allowed checks, by the repository's main work tree. */
  readonly #allowed: RecentList<string[]>;

  constructor(store: Store) {
    this.#allowed = openRecentList(store, "allowed-checks", v.array(v.string()));
  }

  /** Each check has a name of its own. One that the repository proposes is left out if the person has its command. */
  of(root: string): Check[] {
    const { own, proposed } = this.#read(root);
    const all = [
      ...own,
      ...proposed.filter(({ command }) => !own.some((check) => check.command === command)),
    ];
    const names = new Set<string>();
    return all.map((check) => {
      let { name } = check;
      for (let count = 2; names.has(name); count++) name = `${check.name} (${count})`;
      names.add(name);
      return { ...check, name };
    });
  }

  proposal(root: string): CheckProposal {
    const { proposed: checks, warnings } = this.#read(root);
    return { root, checks, proposalId: hashOf([root, checks.map(textIdOf)]), warnings };
  }

  /** Allows the checks that the person was shown, or with null takes every allowance of the repository back. */
  allow(root: string, shownId: string | null): void {
    const { checks, proposalId } = this.proposal(root);
    if (shownId !== null && shownId !== proposalId) {
      throw new CueloopError(
        "invalid_state",
        "The repository's checks changed while you were reading them.",
        {
          hint: "Nothing was allowed. To see them again, run: cueloop check --allow",
        },
      );
    }
    this.#allowed.set(mainWorkTreeOf(root), shownId === null ? undefined : checks.map(textIdOf));
  }

  #read(root: string) {
    const { settings, proposedChecks = [], ignored } = loadSettings({ cwd: root });
    const main = mainWorkTreeOf(root);
    const isForHere = ({ repos }: CheckSettings) =>
      repos?.some((folder) => isWithin(root, folder) || isWithin(main, folder)) ?? true;
    const toChecks = (entries: CheckSettings[], isAllowed: (textId: string) => boolean): Check[] =>
      entries.filter(isForHere).map(({ name, command, timeout: timeoutMs, on_failure }) => {
        const check = { name, command, timeoutMs, returns: on_failure === "return" };
        return { ...check, isAllowed: isAllowed(textIdOf(check)) };
      });
    return {
      own: toChecks(settings.checks ?? [], () => true),
      proposed: toChecks(proposedChecks, (textId) => this.#allowed.get(main)?.includes(textId) ?? false),
      warnings: ignored
        .filter(({ keys }) => keys?.some((key) => /^checks?\b/.test(key)) ?? true)
        .map(({ warning }) => warning),
    };
  }
}

function isWithin(root: string, written: string): boolean {
  const folder = path.resolve(written.replace(/^~/, () => homedir()));
  const real = fs.existsSync(folder) ? fs.realpathSync(folder) : folder;
  return `${root}/`.startsWith(path.join(real, "/"));
}

/** A linked work tree counts as its repository's only if that repository names it too. */
function mainWorkTreeOf(root: string): string {
  try {
    const link = path.join(root, ".git");
    const gitDir = path.resolve(root, fs.readFileSync(link, "utf8").replace("gitdir:", "").trim());
    const back = path.resolve(gitDir, fs.readFileSync(path.join(gitDir, "gitdir"), "utf8").trim());
    const common = path.resolve(gitDir, "../..");
    if (back !== link || path.basename(path.dirname(gitDir)) !== "worktrees") return root;
    return path.basename(common) === ".git" ? path.dirname(common) : common;
  } catch {
    // In a main work tree `.git` is a folder, and a submodule's has no link back.
    return root;
  }
}
