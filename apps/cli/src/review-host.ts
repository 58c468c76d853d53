/** What the MCP tools need from git, files and terminals. A Thread opens here as it does for `cueloop diff`. */
import fs from "node:fs";
import path from "node:path";
import type { DaemonClient } from "@cueloop/client";
import { readWorkspace } from "@cueloop/git";
import type { GivenText, ReviewHost, ReviewRequest } from "@cueloop/mcp";
import { normalisePatch } from "@cueloop/review/internal";
import {
  type ArtifactType,
  CueloopError,
  type Source,
  type ThreadDiscussion,
  type ThreadSummary,
} from "@cueloop/schema";
import { openDiff, pathMeta, readRevision, sourceOf, textFrom } from "./review/artifacts.ts";
import { callingProcess } from "./review/binding.ts";
import { withDaemon } from "./connect.ts";
import { openSurface } from "./surface.ts";

const refuse = (message: string, hint: string) => new CueloopError("invalid_params", message, { hint });

export function reviewHost(client: DaemonClient, tmuxSocket: string): ReviewHost {
  async function present(thread: ThreadSummary, callerEnv: Record<string, string> = {}) {
    const { pid, env } = callingProcess();
    const binding = await client.call("harness.bindCaller", {
      threadId: thread.id,
      tmuxSocket,
      pid,
      env: { ...env, ...callerEnv },
    });
    return {
      thread: { ...thread, agent: binding?.agent },
      shown:
        thread.status === "pending"
          ? await openSurface(client, thread, { pane: binding?.agent?.pane })
          : undefined,
    };
  }

  return {
    async open(request, callerEnv) {
      const { type } = request;
      const cwd = folderAt(request.cwd ?? ".");
      const { source, title, ...text } = await read(request, cwd);
      const artifact = {
        type,
        ...text,
        meta: { cwd, title: request.title || title, ...pathMeta(type, source) },
      };
      const workspace = await readWorkspace(cwd);
      return present(
        await client.call("session.open", { workspace, artifact, source, view: "summary" }),
        callerEnv,
      );
    },

    async revise(id, { addressed: addressedAnnotationIds, ...given }, callerEnv) {
      const thread = await client.call("session.get", { id, view: "discussion" });
      const { artifact } = thread;
      const { content, oldFiles } =
        (await readGiven(artifact.type, given, artifact.meta.cwd ?? ".")) ?? (await readAgain(thread));
      const revision = { id, content, oldFiles, addressedAnnotationIds };
      return present(
        await client.call("session.submitRevision", { ...revision, view: "summary" }),
        callerEnv,
      );
    },

    withConnection: withDaemon,
  };
}

type Read = Awaited<ReturnType<typeof textFrom>> & { source: Source; title?: string };

async function read(request: ReviewRequest, cwd: string): Promise<Read> {
  const { type, revision, staged, base, paths } = request;
  const given = await readGiven(type, request, cwd);
  if (given && (revision !== undefined || staged || base || paths.length > 0)) {
    throw refuse(
      "revision, staged, base and paths are for a diff from git.",
      "Leave out those, or file and content.",
    );
  }
  if (given) return { ...given, title: type === "diff" ? "Patch" : undefined };
  if (type !== "diff") throw refuse(`A ${type} needs file or content.`, "Give one of them.");
  const { text, source, title } = await openDiff(cwd, { revision, staged, base, paths });
  return { ...text, source, title };
}

async function readGiven(
  type: ArtifactType,
  { file, content }: GivenText,
  cwd: string,
): Promise<Read | undefined> {
  if (file !== undefined && content !== undefined)
    throw refuse("Both file and content were given.", "Give one of them.");
  if (file !== undefined) {
    const full = path.resolve(cwd, file);
    // Reading a pipe would hang, or take the protocol's own input.
    if (!fs.statSync(full, { throwIfNoEntry: false })?.isFile()) {
      throw refuse(`There is no file at ${full}.`, "Give an absolute path, or the text as content.");
    }
    return { ...(await textFrom(type, full)), source: sourceOf(full) };
  }
  if (content === undefined) return undefined;
  if (content.trim() === "") throw refuse("content is empty.", "Give the text, or leave it out.");
  return {
    content: type === "diff" ? normalisePatch(content, "content") : content,
    source: { kind: "stdin" },
  };
}

function readAgain(thread: ThreadDiscussion) {
  if (thread.source && thread.source.kind !== "stdin") return readRevision(thread);
  throw refuse(
    `This ${thread.artifact.type} came from no file or work tree.`,
    "Give the revised text as file or content.",
  );
}

function folderAt(given: string): string {
  const folder = path.resolve(given);
  if (fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw refuse(
    `There is no folder at ${folder}.`,
    "Give the absolute path of the folder that you work in as cwd.",
  );
}
