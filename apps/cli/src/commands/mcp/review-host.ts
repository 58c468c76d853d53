/** What the MCP tools need from this program: its environment, its process and its terminals. */
import fs from "node:fs";
import path from "node:path";
import type { DaemonClient } from "@cueloop/client";
import type { Result } from "@cueloop/protocol";
import type { GivenText, ReviewHost, ReviewRequest } from "@cueloop/mcp";
import { type ArtifactType, CueloopError } from "@cueloop/schema";
import { callerEnvironment, openSource, reviseSource, type SourceRequest } from "../../review/sources.ts";
import { withDaemon } from "../../connect.ts";
import { openSurface } from "../../surface/open-surface.ts";

const refuse = (message: string, hint: string) => new CueloopError("invalid_params", message, { hint });

export function reviewHost(client: DaemonClient, tmuxSocket: string): ReviewHost {
  const asCaller = (callerEnv?: Record<string, string>) =>
    ({
      env: callerEnvironment(callerEnv),
      bindTo: { type: "caller", pid: process.pid, tmuxSocket },
      view: "summary",
    }) as const;

  async function present({ thread, binding, warnings }: Result<"session.openSource", "summary">) {
    const agent = binding?.agent;
    const shown =
      thread.status === "pending" ? await openSurface(client, thread, { pane: agent?.pane }) : undefined;
    return { thread: { ...thread, agent }, shown, warnings };
  }

  return {
    async open(request, callerEnv) {
      const cwd = folderAt(request.cwd ?? ".");
      const meta = request.title ? { title: request.title } : {};
      return present(
        await openSource(client, { source: sourceOf(request, cwd), cwd, meta, ...asCaller(callerEnv) }),
      );
    },

    async revise(id, { addressed: addressedAnnotationIds, ...given }, callerEnv) {
      const { artifact } = await client.call("session.get", { id, view: "summary" });
      const from = givenSource(artifact.type, given, artifact.meta.cwd ?? ".");
      return present(
        await reviseSource(client, { id, from, addressedAnnotationIds, ...asCaller(callerEnv) }),
      );
    },

    withConnection: withDaemon,
  };
}

function sourceOf(request: ReviewRequest, cwd: string): SourceRequest {
  const { type, revision, staged, base, paths } = request;
  const given = givenSource(type, request, cwd);
  if (given && (revision !== undefined || staged || base || paths.length > 0)) {
    throw refuse(
      "revision, staged, base and paths are for a diff from git.",
      "Leave out those, or file and content.",
    );
  }
  if (given) return given;
  if (type !== "diff") throw refuse(`A ${type} needs file or content.`, "Give one of them.");
  return { kind: "git", revision, staged, base, paths };
}

function givenSource(
  type: ArtifactType,
  { file, content }: GivenText,
  cwd: string,
): SourceRequest | undefined {
  if (file !== undefined && content !== undefined)
    throw refuse("Both file and content were given.", "Give one of them.");
  if (file !== undefined) {
    const full = path.resolve(cwd, file);
    if (fs.statSync(full, { throwIfNoEntry: false })?.isFile())
      return { kind: "file", type, path: fs.realpathSync(full) };
    throw refuse(`There is no file at ${full}.`, "Give an absolute path, or the text as content.");
  }
  if (content === undefined) return undefined;
  if (content.trim() === "") throw refuse("content is empty.", "Give the text, or leave it out.");
  return { kind: "stdin", type, content, name: "content" };
}

function folderAt(given: string): string {
  const folder = path.resolve(given);
  if (fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw refuse(
    `There is no folder at ${folder}.`,
    "Give the absolute path of the folder that you work in as cwd.",
  );
}
