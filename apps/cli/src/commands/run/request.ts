/** Builds a Turn's request from the command line, stdin and this process's folder and environment. */
import path from "node:path";
import { defaultAgentName, drivableAgentNames } from "@cueloop/agents/internal";
import { parseDuration } from "@cueloop/config/internal";
import { CueloopError, errorMessage, type TurnRequest, TurnRequestSchema } from "@cueloop/schema";
import { describeIssue } from "@cueloop/schema/internal";
import * as v from "valibot";
import { usageError, type Values, wholeNumber } from "../../command.ts";
import { FORMATS } from "./formats.ts";
import { splitWords } from "./split-words.ts";
import { readStdin } from "./stdin.ts";

const AGENTS = drivableAgentNames();

/** The flag behind each field of a request that can hold a bad value. */
const FLAG_OF_FIELD = new Map<unknown, keyof typeof FLAGS>([
  ["agent", "agent"],
  ["bin", "bin"],
  ["model", "model"],
  ["resume", "resume"],
  ["sessionId", "session-id"],
]);

export const FLAGS = {
  agent: {
    value: "NAME",
    offers: AGENTS,
    help: `one of ${AGENTS.join(", ")}, or a profile from the config; ${defaultAgentName()} by default`,
  },
  bin: { value: "PATH", help: "another binary of that agent" },
  command: { value: "'PROGRAM ARGS'", help: "any other interactive program" },
  repl: { help: "with --command: add nothing to the prompt, and end when the program's own is back" },
  "output-format": {
    value: "FORMAT",
    choices: FORMATS,
    help: "in the shapes of claude -p; text by default",
  },
  json: { help: "short for --output-format json" },
  resume: { value: "CONVERSATION", short: "r", help: "go on with that conversation" },
  continue: { short: "c", help: "go on with this folder's last conversation" },
  "session-id": { value: "ID", help: "start a conversation with that id" },
  "fork-session": { help: "with --resume or --continue: go on in a copy" },
  "max-turns": { value: "N", help: "fail if the agent needs more replies than this" },
  "json-schema": {
    value: "SCHEMA",
    help: "the reply must be JSON that fits this JSON Schema, given as text",
  },
  model: { value: "MODEL", help: "passed on to the agent" },
  timeout: { value: "TIME", help: "interrupt the turn after this long, such as 30m (default: never)" },
  cwd: { value: "FOLDER", help: "where the agent works (default: here)" },
  slash: { help: "let the prompt be one of the agent's slash commands" },
  "no-daemon": { help: "start an agent for this turn alone" },
  "allow-any-flag": { help: "with --no-daemon: pass on agent flags that are known to break the driver" },
  print: { short: "p", help: "ignored, so that claude -p scripts run" },
  verbose: { help: "ignored too" },
} as const;

function folderOf(given: string | undefined): string {
  try {
    return path.resolve(given ?? ".");
  } catch (cause) {
    const hint = "Change to a folder that exists, or name one with --cwd.";
    throw new CueloopError("bad_cwd", "The current folder has been deleted.", { hint, cause });
  }
}

function jsonSchemaOf(text: string): TurnRequest["jsonSchema"] {
  const hint = `Give the schema itself, such as '{"type":"object"}' or "$(cat schema.json)".`;
  let schema: unknown;
  try {
    schema = JSON.parse(text);
  } catch (error) {
    throw usageError(`--json-schema is not JSON: ${errorMessage(error)}`, hint);
  }
  if (typeof schema !== "object" || schema === null || Array.isArray(schema))
    throw usageError("--json-schema is not a JSON object.", hint);
  return { ...schema };
}

/** The daemon checks the request too, but it would name a field where the user wrote a flag. */
function checked(request: TurnRequest): TurnRequest {
  const parsed = v.safeParse(TurnRequestSchema, request, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const flag = FLAG_OF_FIELD.get(v.getDotPath(issue));
  throw usageError(flag ? `--${flag}: ${issue.message}` : describeIssue(issue));
}

export async function requestOf(
  flags: Values<typeof FLAGS>,
  argument: string | undefined,
  args: string[],
): Promise<TurnRequest> {
  const { agent, bin, model, resume, slash, timeout, "max-turns": turns } = flags;
  const maxTurns = turns === undefined ? undefined : wholeNumber("--max-turns", turns);
  const timeoutMs = timeout === undefined ? undefined : parseDuration("--timeout", timeout, "s");
  const command = flags.command === undefined ? undefined : splitWords(flags.command);
  const jsonSchema = flags["json-schema"] === undefined ? undefined : jsonSchemaOf(flags["json-schema"]);
  const cwd = folderOf(flags.cwd);
  const prompt = [argument, await readStdin(argument !== undefined)].filter(Boolean).join("\n");
  if (prompt.trim() === "")
    throw usageError("The prompt is empty.", "Give it as an argument, on stdin, or both.");
  const env = Object.entries(process.env).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value] as const],
  );
  return checked({
    prompt,
    cwd,
    env: Object.fromEntries(env),
    agent,
    bin: bin?.includes("/") ? path.resolve(bin) : bin,
    command,
    repl: flags.repl || undefined,
    args,
    model,
    resume,
    continue: flags.continue,
    sessionId: flags["session-id"],
    fork: flags["fork-session"],
    slash,
    maxTurns,
    jsonSchema,
    timeoutMs,
  });
}
