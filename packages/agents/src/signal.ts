/** Reads what an agent says of its own state. The caller reads the file. */
import type { AgentReason, Profile } from "@cueloop/schema";
import * as v from "valibot";

export interface Signal {
  state: "needs-input" | "done" | "running";
  reason?: AgentReason;
  /** When the agent last changed it, in milliseconds since the epoch. */
  at?: number;
  /** The agent's id for its conversation. */
  sessionId?: string;
  /** The signal came from a hook. Hooks miss some ends of a turn, such as Esc, so it may be out of date. */
  fromHook?: boolean;
  /** Where the agent takes prompts from other programs. */
  socket?: string;
}

const ClaudeStatus = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    pid: v.number(),
    status: v.picklist(["idle", "shell", "busy", "waiting"]),
    waitingFor: v.nullish(v.string()),
    statusUpdatedAt: v.fallback(v.optional(v.number()), undefined),
    sessionId: v.fallback(v.optional(v.string()), undefined),
    messagingSocketPath: v.fallback(v.optional(v.string()), undefined),
    entrypoint: v.fallback(v.optional(v.string()), undefined),
  }),
);

/** Where the agent with this process id keeps its signal. `env` is that process's environment, if known. */
export function signalPath(
  { signal }: Profile,
  agent: { pid: number; home: string; env?: Readonly<Record<string, string | undefined>> },
): string | undefined {
  if (!signal) return undefined;
  const dir = (signal.dir_variable && agent.env?.[signal.dir_variable]) || `${agent.home}/${signal.dir}`;
  return `${dir}/${signal.file.replaceAll("{pid}", String(agent.pid))}`;
}

/** Returns undefined for a file that is half written, has no status yet, or is another process's. */
export function parseSignal(profile: Profile, text: string, pid: number): Signal | undefined {
  const parsed = v.safeParse(ClaudeStatus, text);
  if (!profile.signal || !parsed.success || parsed.output.pid !== pid) return undefined;
  const { status, waitingFor, statusUpdatedAt: at, sessionId, entrypoint } = parsed.output;
  // A `claude -p` is gone before any feedback comes.
  const socket = entrypoint?.startsWith("sdk") ? undefined : parsed.output.messagingSocketPath;
  switch (status) {
    case "busy":
      return { state: "running", at, sessionId, socket };
    // A shell left in the background, such as a dev server, does not keep the turn open.
    case "idle":
    case "shell":
      return { state: "done", at, sessionId, socket };
    case "waiting": {
      const question = waitingFor === "input needed" ? "question" : "other";
      const reason = waitingFor === "permission prompt" ? "permission" : question;
      return { state: "needs-input", reason, at, sessionId, socket };
    }
  }
}
