/** Reads a Thread's Source as it is now. */
import fs from "node:fs/promises";
import { MAX_REQUEST_BYTES } from "@cueloop/protocol";
import { type Artifact, CueloopError, type Source } from "@cueloop/schema";

export type Captured = Pick<Artifact, "content" | "files"> & { headCommit?: string };

/** Nothing for a Source that cannot be read twice. Throws if git or the file fails. */
export async function captureSource(
  source: Source | undefined,
  place: { cwd: string; signal?: AbortSignal } = { cwd: "/" },
): Promise<Captured | undefined> {
  switch (source?.kind) {
    case "git": {
      const { patch, files } = await (await import("@cueloop/git")).captureDiff(source.repoRoot, source.spec);
      return { content: patch, files };
    }
    case "pr": {
      const { patch, headCommit } = await (await import("@cueloop/git")).fetchPullRequest(source.url, place);
      return { content: patch, headCommit };
    }
    case "file": {
      const stats = await fs.stat(source.path);
      if (!stats.isFile() || stats.size > MAX_REQUEST_BYTES / 2) {
        throw new CueloopError("unreadable", `${source.path} is no longer a file that can be reviewed.`);
      }
      return { content: new TextDecoder("utf-8", { fatal: true }).decode(await fs.readFile(source.path)) };
    }
    default:
      return undefined;
  }
}
