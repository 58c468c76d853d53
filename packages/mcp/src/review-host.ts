import type { DaemonClient } from "@cueloop/client";
import type { SourceWarning, ThreadSummary } from "@cueloop/schema";

/** A file's path or the text itself. With neither, a diff is taken from git. */
export interface GivenText {
  file?: string;
  content?: string;
}

export interface ReviewRequest extends GivenText {
  type: "diff" | "plan" | "reply" | "prototype";
  cwd?: string;
  title?: string;
  revision?: string;
  staged: boolean;
  base: boolean;
  paths: string[];
}

/** Variables that say which agent is calling, besides those of this process. */
type CallerEnv = Record<string, string>;

/** What the review tools need of the program around them: git, files and terminals. */
export interface ReviewHost {
  /** Opens or continues a Thread, and binds it to the calling agent. `shown` says where the person finds it. `thread.agent` is set only if that is the caller. */
  open(
    request: ReviewRequest,
    callerEnv?: CallerEnv,
  ): Promise<{ thread: ThreadSummary; shown?: string; warnings?: SourceWarning[] }>;
  revise(
    id: string,
    revision: GivenText & { addressed: string[] },
    callerEnv?: CallerEnv,
  ): Promise<{ thread: ThreadSummary; shown?: string; warnings?: SourceWarning[] }>;
  /** Runs `use` on a connection of its own, and closes that. A wait that is given up must not look like a listener. */
  withConnection(use: (client: DaemonClient) => Promise<void>): Promise<void>;
}
