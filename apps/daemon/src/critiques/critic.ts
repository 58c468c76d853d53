/**
 * One agent as a critic. Each prompt gets a process of its own outside the pool of `cueloop run`, so that no host lists
 * it, no notification names it, and no change in the work tree is taken for its work.
 */
import fs from "node:fs";
import path from "node:path";
import { commandName } from "@cueloop/agents";
import {
  DrivenAgent,
  findTranscript,
  loadTurnSettings,
  planTurn,
  realFolder,
} from "@cueloop/driver/internal";
import { formatDuration, runAfter } from "@cueloop/config/internal";
import { loadSettings } from "@cueloop/config/settings";
import { ownAgents, REPLY_SCHEMA, type ThreadRecord } from "@cueloop/review/internal";
import { errorCode, type Profile, type TurnResult } from "@cueloop/schema";
import {
  type CritiqueRun,
  type ReportedFinding,
  ReportedFindingSchema,
  shellWord,
} from "@cueloop/schema/internal";
import * as v from "valibot";
import type { Environment } from "../sources/environment.ts";
import { chooseCritic, readOnly } from "./choose-critic.ts";

export type Failure = NonNullable<CritiqueRun["failure"]>;

export interface Critic {
  label: string;
  /** The focus that the person's settings give. */
  focus: string | undefined;
  /** Matches each `@` at which this agent would attach a file to its prompt. */
  mention: RegExp;
  readsFiles: boolean;
  /** `pids` has the agent's process for as long as that runs. */
  ask(prompt: string, signal: AbortSignal, pids: Set<number>): Promise<ReportedFinding[] | Failure>;
}

const ReplySchema = v.object({ findings: v.array(ReportedFindingSchema) });
/** Any agent may attach a word that starts with `@` and a path. */
const PATH_MENTION = String.raw`(?<=^|\s)@(?=[~/."])`;
const MAX_MESSAGE_CHARS = 1000;
const MAX_SCREEN_CHARS = 400;
const FRAME_OR_SPACE = /[\s\u2500-\u259f]+/g;

interface Wanted {
  /** The kind that the person named. */
  agent: string | undefined;
  env: Environment;
  /** The daemon's home. */
  home: string;
}

function emptyFolderIn(home: string): string {
  const folder = path.join(home, "critic");
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Throws when there is no agent to be the critic. */
export function findCritic(record: ThreadRecord, { agent, env, home }: Wanted): Critic {
  const root = realFolder(record.workspace.repoRoot);
  const { limits, profiles } = loadTurnSettings({ prompt: "", cwd: root, env });
  const { agents, focus, timeout } = loadSettings({ env }).settings.critique;
  const plan = (profile: Profile, prompt: string, cwd = root) =>
    planTurn(
      { prompt, cwd, env, agent: profile.kind, jsonSchema: REPLY_SCHEMA },
      { profiles: [readOnly(profile)] },
    );

  function isInstalled(profile: Profile): boolean {
    try {
      plan(profile, "Review.");
      return true;
    } catch (error) {
      if (errorCode(error) === "agent_not_found") return false;
      throw error;
    }
  }
  const authorKinds = [...ownAgents(record).map(({ kind }) => kind), record.meta.agent ?? ""];
  const profile = chooseCritic({ profiles, wanted: agent ? [agent] : agents, authorKinds, isInstalled });

  return {
    label: profile.label,
    focus,
    mention: new RegExp(profile.typing.mention ?? PATH_MENTION, "gu"),
    readsFiles: profile.run?.read_only?.reads_files ?? true,
    async ask(prompt, stopped, pids) {
      const cwd = profile.run?.read_only?.outside ? emptyFolderIn(home) : root;
      const turn = plan(profile, prompt, cwd);
      const driven = await DrivenAgent.start(turn);
      pids.add(driven.pid);
      const limit = new AbortController();
      const cancelLimit = runAfter(timeout, () => limit.abort("timeout"));
      try {
        const signal = AbortSignal.any([stopped, limit.signal]);
        const result = await driven.turn(turn, {
          signal,
          readyMs: limits.ready_timeout,
          stallMs: limits.stall_timeout,
        });
        if (result.isError) return failureOf(result, profile, cwd, timeout);
        return v.parse(ReplySchema, result.structuredOutput).findings;
      } finally {
        cancelLimit();
        const { sessionId } = driven;
        await driven.close();
        pids.delete(driven.pid);
        // `claude --continue` and the like would take the critic's conversation for the person's last one.
        const transcript = sessionId && findTranscript(turn.launch, sessionId);
        if (transcript) fs.rmSync(transcript, { force: true });
      }
    },
  };
}

/** The driver's own hints are about the flags of `cueloop run`, so each failure gets one that fits a critique. */
function failureOf(
  { completionReason: reason, diagnostics }: TurnResult,
  profile: Profile,
  cwd: string,
  limitMs: number,
): Failure {
  const { label } = profile;
  const other = "Or name another critic: cueloop critique REVIEW --agent KIND";
  if (reason === "timeout") {
    const message = `${label} gave no reply within ${formatDuration(limitMs)}.`;
    return { reason, message, hint: "Try again, or raise critique.timeout in the settings." };
  }
  const said = asSentence(diagnostics?.message ?? reason);
  if (reason === "invalid-output")
    return {
      reason,
      message: `${label} gave no valid reply in two tries. ${said}`,
      hint: `Try again. ${other}`,
    };
  const byHand = `cd ${shellWord(cwd)} && ${commandName(profile)}`;
  const hint =
    reason === "needs-input"
      ? `cueloop answers no dialog for you. Answer it once (${byHand}), and try again. ${other}`
      : `Check that it is logged in and answers (${byHand}). ${other}`;
  const lastRows = diagnostics?.screen?.replace(FRAME_OR_SPACE, " ").trim().slice(-MAX_SCREEN_CHARS);
  const message = said.includes(label) ? said : `${label} failed: ${said}`;
  return { reason, message: lastRows ? `${message} Its screen ended: "${lastRows}".` : message, hint };
}

/** The lines after the first are the agent's own words, such as those of a dialog, so they are put in quotation marks. */
function asSentence(message: string): string {
  const [first = "", ...rest] = message
    .slice(0, MAX_MESSAGE_CHARS)
    .trim()
    .split(/\s*\n\s*/);
  return rest.length > 0 ? `${first} "${rest.join(" ")}".` : first.replace(/[^.?!]$/, "$&.");
}
