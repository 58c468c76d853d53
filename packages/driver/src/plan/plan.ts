/** Checks a request and works out what it means, before any process is started. */
import { randomUUID } from "node:crypto";
import path from "node:path";
import { builtInProfiles } from "@cueloop/agents";
import { defaultAgentName } from "@cueloop/agents/internal";
import { CueloopError, type Profile, type TurnRequest, TurnRequestSchema } from "@cueloop/schema";
import { describeIssue, type Driving } from "@cueloop/schema/internal";
import * as v from "valibot";
import { drivenProfile, type Launch, realFolder, refuseFlags, resolveLaunch } from "./launch.ts";
import { promptFormOf, type PromptForm } from "./prompt-form.ts";
import { findTranscript, latestConversation } from "./transcript-files.ts";
import { askForJson } from "../structured/reply-schema.ts";
import type { TurnLog } from "../turn-log.ts";

/** The conversation that a process starts in. `id` is the name it must have, and `from` the one it copies. */
export type ConversationChoice =
  | { type: "fresh"; id?: string }
  | { type: "resume"; id: string }
  | { type: "fork"; from: string; id?: string };

export interface TurnPlan {
  launch: Launch;
  conversation: ConversationChoice;
  prompt: PromptForm;
  maxTurns: number | undefined;
  jsonSchema: TurnRequest["jsonSchema"];
  /** The program has no Profile and reads code, so it cannot be asked for a marker. */
  isRepl: boolean;
  /** What the caller has to be told before the Turn starts. */
  warning?: string;
}

export interface PlanOptions {
  profiles?: readonly Profile[];
  /** Tells the latest conversation of a folder, and the agent of a conversation. */
  log?: TurnLog;
  /** Pass on agent flags that are known to break the driver. */
  allowAnyFlag?: boolean;
}

const INTERPRETER = /^((ba|da|z|k|a)?sh|fish|i?python[\d.]*|node|deno|irb|lua[\d.]*)$/;

/** With a script to run, an interpreter may be anything. */
const isBareInterpreter = ([program = "", ...args]: string[]) =>
  INTERPRETER.test(path.basename(program)) && args.every((arg) => arg.startsWith("-"));

const invalid = (message: string, hint: string) => new CueloopError("invalid_params", message, { hint });

function checkCombination(request: TurnRequest): void {
  const { command, agent, bin, model, resume, sessionId, fork } = request;
  const resumes = resume !== undefined || request.continue;
  if (command && (agent || bin || model || resumes || sessionId || fork)) {
    throw invalid(
      "--command does not go with --agent, --bin, --model or a conversation's flags.",
      "Put the program's own flags inside --command.",
    );
  }
  if (request.jsonSchema && (command || request.slash)) {
    throw invalid(
      `--json-schema does not go with ${command ? "--command" : "--slash"}.`,
      "It needs a model's exact reply: give a plain prompt to an agent that has a profile.",
    );
  }
  if (request.repl && !command)
    throw invalid("--repl works only with --command.", "Name the program with --command.");
  if (resume && request.continue)
    throw invalid("--resume and --continue each name a conversation.", "Give one.");
  if (fork && !resumes)
    throw invalid("--fork-session has nothing to fork.", "Add --resume ID or --continue.");
  if (sessionId && resumes && !fork) {
    throw invalid("--session-id names a new conversation.", "Leave it out, or add --fork-session.");
  }
}

function checkSupport(request: TurnRequest, { profile, label }: Launch): void {
  const needs = [
    ["--model", request.model, profile?.run.model],
    ["--resume", request.resume ?? request.continue, profile?.run.resume],
    ["--fork-session", request.fork, profile?.run.fork],
    ["--session-id", request.sessionId, profile?.run.session_id],
  ] as const;
  const [flag] = needs.find(([, asked, args]) => asked && !args) ?? [];
  if (!flag) return;
  throw new CueloopError("unsupported", `${label} has nothing that does what ${flag} asks.`, {
    hint: "Leave it out. Every result has the session_id that --resume takes.",
  });
}

function chooseConversation(
  request: TurnRequest,
  launch: Launch,
  log: TurnLog | undefined,
): ConversationChoice {
  const from = request.continue ? (log?.latest(launch) ?? latestConversation(launch)) : request.resume;
  if (request.continue && from === undefined) {
    throw new CueloopError(
      "unknown_conversation",
      `${launch.label} has had no turn in this folder to continue.`,
      {
        hint: "Leave out --continue, or name a conversation with --resume ID.",
      },
    );
  }
  if (from === undefined) return { type: "fresh", id: request.sessionId };
  return request.fork ? { type: "fork", from, id: request.sessionId } : { type: "resume", id: from };
}

export function planTurn(given: TurnRequest, options: PlanOptions = {}): TurnPlan {
  const { profiles = builtInProfiles, log, allowAnyFlag } = options;
  const parsed = v.safeParse(TurnRequestSchema, given, { abortEarly: true });
  if (!parsed.success) throw new CueloopError("invalid_params", describeIssue(parsed.issues[0]));
  const request = parsed.output;
  checkCombination(request);
  const agent = request.agent ?? (request.resume && log?.find(request.resume)?.agent) ?? defaultAgentName();
  if (request.resume && !request.agent && agent === "command") {
    throw new CueloopError(
      "unsupported",
      `${request.resume} was a turn of --command, which cannot be resumed.`,
      {
        hint: "Run the program again, or give it a profile with a [run] table.",
      },
    );
  }
  const profile = request.command ? undefined : drivenProfile(agent, profiles);
  const { jsonSchema } = request;
  // The caller's own words are checked first, so that an empty prompt is refused with a schema too.
  const plain = promptFormOf(request.prompt, profile, request.slash ?? false);
  const prompt = jsonSchema ? promptFormOf(askForJson(request.prompt, jsonSchema), profile, false) : plain;
  if (profile && !allowAnyFlag) refuseFlags(profile, request.args ?? []);
  if (request.maxTurns !== undefined && profile?.run.reply_limit === "none" && !allowAnyFlag) {
    throw new CueloopError(
      "unsupported",
      `${profile.label} cannot be stopped before it runs tools beyond --max-turns.`,
      {
        hint: "Use --timeout. To fail the turn after the fact: --no-daemon --allow-any-flag",
      },
    );
  }
  const launch = resolveLaunch(request, profile, realFolder(request.cwd), profiles);
  checkSupport(request, launch);
  const isRepl = !profile && (request.repl ?? isBareInterpreter([launch.file, ...launch.args]));
  return {
    launch,
    conversation: chooseConversation(request, launch, log),
    prompt,
    maxTurns: request.maxTurns,
    jsonSchema,
    isRepl,
    warning:
      request.maxTurns && profile?.run.reply_limit === "late"
        ? `${profile.label} can only be interrupted, so it may run tools beyond --max-turns before it stops.`
        : undefined,
  };
}

/** Throws if the conversation to resume is missing, or the one to start exists. Call it when no Turn is in either. */
export function checkConversationChoice({ launch, conversation }: TurnPlan): void {
  if (!launch.profile?.transcript) return;
  const old =
    conversation.type === "fork"
      ? conversation.from
      : conversation.type === "resume"
        ? conversation.id
        : undefined;
  // An agent that is told to keep its conversations elsewhere has to say for itself whether it has this one.
  const { moved_by: movedBy } = launch.profile.transcript;
  const elsewhere =
    movedBy !== undefined &&
    [...launch.args, ...Object.keys(launch.env)].some((word) => RegExp(movedBy, "iu").test(word));
  if (old && !elsewhere && !findTranscript(launch, old)) {
    throw new CueloopError("unknown_conversation", `${launch.label} has no conversation ${old}.`, {
      hint: "Check the id and --agent. `cueloop run list --all` shows the recent ones.",
    });
  }
  if (conversation.type !== "resume" && conversation.id && findTranscript(launch, conversation.id)) {
    throw new CueloopError("conversation_exists", `The conversation ${conversation.id} exists already.`, {
      hint: `Go on with it by --resume ${conversation.id}, or choose another id.`,
    });
  }
}

/** Whether cueloop names a new conversation, since the agent does not tell its id. */
export const choosesId = (run: Driving | undefined): boolean =>
  run?.id.from === "command" || run?.id.from === "launch";

/** Returns the arguments that open the conversation, and its id if those arguments decide it. */
export function conversationArgs(
  { profile }: Launch,
  conversation: ConversationChoice,
): { args: string[]; id: string | undefined } {
  const fill = (args: string[] | undefined, id: string | undefined) =>
    (id && args?.map((arg) => arg.replace("{id}", id))) || [];
  const run = profile?.run;
  if (conversation.type === "resume")
    return { args: fill(run?.resume, conversation.id), id: conversation.id };
  const id = conversation.id ?? (choosesId(run) ? randomUUID() : undefined);
  const copy = conversation.type === "fork" ? fill(run?.fork, conversation.from) : [];
  return { args: [...copy, ...fill(run?.session_id, id)], id };
}
