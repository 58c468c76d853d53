/** What a kind of Source has to provide. Each file in `kinds/` is one of these, and `table.ts` lists them. */
import type { FirstFiles } from "@cueloop/protocol/internal";
import type { FileSide } from "@cueloop/git/internal";
import type { PatchFile } from "@cueloop/review";
import type { NewThread, ThreadRecord } from "@cueloop/review/internal";
import type { ArtifactMeta, ArtifactType, OldFile, Source, Workspace } from "@cueloop/schema";
import type { ChangeService } from "../changes/change-service.ts";
import type { Call } from "../handler.ts";
import type { SourceRequest } from "@cueloop/schema/internal";

/** The content of a Source at one moment. */
export interface Capture {
  content: string;
  oldFiles?: OldFile[];
  /** For a pull request, the commit that `content` shows. */
  headCommit?: string;
  /** The Source to store from now on, if it has changed. */
  source?: Source;
}

export interface FirstCapture extends Capture {
  source: Source;
  type: ArtifactType;
  /** The default title, and whatever else names the Source. */
  meta: ArtifactMeta;
  /** Where the Source is, if that does not follow from the caller's folder. */
  workspace?: Workspace;
}

export interface CaptureContext {
  cwd: string;
  /** The environment of whoever opened the Source. It is undefined when they sent none, and the daemon's own is used. */
  env: NodeJS.ProcessEnv | undefined;
  /** Aborts at the time limit, when the caller leaves, and when the daemon stops. */
  signal: AbortSignal;
  changes: ChangeService;
  /** Set when a screen is waiting. A kind may call it as soon as it has the start of a diff. */
  showFirstFiles?: (source: Source, files: FirstFiles) => void;
  /** Set while a Source is being opened. Says whether the latest Thread of that diff has yet to be approved. */
  hasUnapprovedDiff?: (source: Extract<Source, { repoRoot: string }>) => boolean;
}

/** The context for capturing the Source of a Thread that already exists. */
export interface ThreadContext extends CaptureContext {
  record: ThreadRecord;
  /** Reads the text that the Thread shows now. */
  currentContent: () => string;
  /** True when `env` has only the stored variables, because the daemon has restarted since the Source was opened. */
  isRestored: boolean;
}

/**
 * Why a diff is refreshed. `edit`: the watch saw its content being changed. `check`: it may have changed, so look.
 * `request`: a client called `session.refreshDiff`.
 */
export type RefreshCause = "edit" | "check" | "request";

/**
 * Hears that a Thread's text is ready to be looked at: it has been submitted, or its agent has finished a turn. The text
 * may be the same as before. It must not throw.
 */
export type RoundListener = (id: string, by: "agent" | "person") => void;

export interface SourceWatch {
  /** Resolves once every later change will be reported. */
  ready: Promise<void>;
  close(): void;
}

export interface SourceKind<Kind extends Source["kind"], S = Extract<Source, { kind: Kind }>> {
  /** Finds the Source that a caller asked for, captures it and names it. Throws when there is nothing to review. */
  open(
    request: Extract<SourceRequest, { kind: Kind }>,
    context: CaptureContext,
    call: Call,
  ): Promise<FirstCapture>;

  /** Names the agent whose work the Source is. The Thread is bound to that agent, whoever opens it. */
  agentOf?(request: Extract<SourceRequest, { kind: Kind }>): { agent: string; tmuxSocket?: string };

  /** Sources with equal keys share a Thread. Keys are stored, so their form must not change. */
  key(source: S, thread: { repoRoot: string; contentId: () => string }): unknown[];

  /** Captures the Source for a later round. A Source that cannot be read twice leaves this out. */
  capture?(source: S, context: ThreadContext): Promise<Capture>;

  /**
   * Decides how opening `source` again continues the Thread in `context.record`. Resolves to what the Thread is
   * given, or to undefined when a new Thread must start. By default the Thread is given `opening`.
   */
  reopen?(source: S, opening: NewThread, context: ThreadContext): Promise<NewThread | undefined>;

  /**
   * Reads one side of a changed image that is not in the patch, the repository or the work tree. The caller checks the
   * bytes against `wanted.id`. With no id, `file` has only moved, and is in the diff that the Thread shows now.
   */
  readImage?(
    source: S,
    wanted: FileSide,
    file: PatchFile,
    context: ThreadContext,
  ): Promise<Buffer | undefined>;

  /**
   * Says whether the files on disk are what the Thread's text shows, so that a check run on them speaks of that text.
   * A Source that is not made from a work tree of this machine leaves this out, and is never checked.
   */
  isInWorkTree?(source: S, context: ThreadContext): Promise<boolean>;

  /** Is called at every change of a Thread that has had a verdict. It must not throw. */
  noteVerdict?(source: S, record: ThreadRecord, changes: ChangeService): void;

  /** Keeps a diff up to date within its round. A Source that changes only between rounds leaves this out. */
  live?: {
    /** Runs while the diff is on screen. Returns undefined when the Source cannot change. */
    watch(
      source: S,
      env: CaptureContext["env"],
      onChange: (cause: RefreshCause) => void,
    ): SourceWatch | undefined;
    /** Resolves to undefined when the Thread should keep its text. */
    refresh(source: S, cause: RefreshCause, context: ThreadContext): Promise<Capture | undefined>;
    /** How long a capture counts as current when the diff is read or approved. */
    currentForMs(): number;
  };
}
