/** Reads a Thread's Source as it is now. */
import fs from "node:fs/promises";
import { CueloopError, type Source, type SubmittedArtifact } from "@cueloop/schema";
import { decodeText, LIMITS } from "@cueloop/schema/internal";

export type Captured = Pick<SubmittedArtifact, "content" | "oldFiles"> & { headCommit?: string };

/** Nothing for a Source that cannot be read twice. Throws if git or the file fails. */
export async function captureSource(
  source: Source | undefined,
  place: { cwd: string; signal?: AbortSignal } = { cwd: "/" },
): Promise<Captured | undefined> {
  switch (source?.kind) {
    case "git": {
      const { patch, oldFiles } = await (
        await import("@cueloop/git")
      ).captureDiff(source.repoRoot, source.spec);
      return { content: patch, oldFiles };
    }
    case "pr": {
      const { patch, headCommit } = await (await import("@cueloop/git")).fetchPullRequest(source.url, place);
      return { content: patch, headCommit };
    }
    case "file": {
      const stats = await fs.stat(source.path);
      const fits = stats.isFile() && stats.size <= LIMITS.artifact.max;
      const content = fits ? decodeText(await fs.readFile(source.path)) : undefined;
      if (content !== undefined) return { content };
      throw new CueloopError("unreadable", `${source.path} is no longer a file that can be reviewed.`);
    }
    default:
      return undefined;
  }
}
