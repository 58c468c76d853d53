/** The table of Source kinds. Everything that differs between kinds is in their rows. */
import { currentMessage, type ThreadRecord } from "@cueloop/review/internal";
import type { ArtifactType, Source } from "@cueloop/schema";
import { agentSource } from "./kinds/agent.ts";
import { fileSource } from "./kinds/file.ts";
import { gitSource, workTreeSource } from "./kinds/git.ts";
import { openGitOrJj } from "./kinds/git-or-jj.ts";
import { jjSource } from "./kinds/jj.ts";
import { pullRequestSource } from "./kinds/pull-request.ts";
import { stdinSource } from "./kinds/stdin.ts";
import type { SourceKind } from "./source-kind.ts";

const SOURCE_KINDS: { [Kind in Source["kind"]]: SourceKind<Kind> } = {
  git: { ...gitSource, open: openGitOrJj },
  jj: jjSource,
  pr: pullRequestSource,
  file: fileSource,
  stdin: stdinSource,
  agent: agentSource,
};

/** Returns the row for a Source, or for a request to open one. */
export function kindOf({ kind }: Pick<Source, "kind">): SourceKind<Source["kind"]> {
  // Each row is only ever given a Source of its own kind, which TypeScript cannot follow through a union.
  return SOURCE_KINDS[kind] as SourceKind<Source["kind"]>;
}

/** Threads with equal keys review the same thing. */
export function sourceKey(
  type: ArtifactType,
  source: Source,
  repoRoot: string,
  contentId: () => string,
): string {
  return JSON.stringify([type, ...kindOf(source).key(source, { repoRoot, contentId })]);
}

/** Returns what keeps this Thread up to date, or undefined unless it is a diff that follows its Source right now. */
export function liveSourceOf(record: ThreadRecord) {
  const { type, meta, head } = record;
  if (type !== "diff" || meta.snapshot || head !== undefined || currentMessage(record)) return undefined;
  const source = record.source ?? guessSource(record);
  const { live } = kindOf(source);
  return live && { source, live };
}

/** Returns the Source of a diff whose files can be checked in a work tree, and undefined for any other Thread. */
export function checkableSourceOf(record: ThreadRecord): Source | undefined {
  const source = record.source ?? guessSource(record);
  return record.type === "diff" && kindOf(source).isInWorkTree ? source : undefined;
}

/** A diff that an adapter created has no Source. It is taken to be of its pull request, or else of its work tree. */
function guessSource({ meta, workspace }: ThreadRecord): Source {
  return meta.pr === undefined ? workTreeSource(workspace.repoRoot) : { kind: "pr", url: meta.pr };
}
