/** Asks for a reply that fits a JSON Schema, and checks the one that comes. */
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import { type DrivenResult, quoted } from "../result.ts";
import type { Validator } from "./validator.ts";

type JsonSchema = Record<string, unknown>;

const MAX_PROBLEMS = 20;
const FENCED = /^ {0,3}```(\w*)[ \t]*\r?\n(.*?)\n {0,3}```[ \t]*$/gms;

/** Throws if the schema cannot be used. Call it before any agent is started. */
export async function loadValidator(schema: JsonSchema): Promise<Validator> {
  const { compileSchema } = await import("./validator.ts");
  try {
    return compileSchema(schema);
  } catch (cause) {
    throw new CueloopError(
      "invalid_params",
      `The JSON Schema cannot be used: ${quoted(errorMessage(cause))}.`,
      {
        hint: "Write it in draft 2020-12, 2019-09 or 07, with every $ref inside it. Nothing is fetched.",
        cause,
      },
    );
  }
}

/** Some agents take `@name` for a file to attach. JSON has another way to write the sign. */
const withoutMentions = (json: string) => json.replaceAll("@", "\\u0040");

export const askForJson = (prompt: string, schema: JsonSchema): string =>
  `${prompt}\n\nYour final reply must be one JSON value and nothing else. It must fit this JSON Schema:\n${withoutMentions(JSON.stringify(schema))}`;

export const askAgain = (problems: string[], schema: JsonSchema): string =>
  askForJson(
    `Your last reply was not accepted:\n${withoutMentions(problems.map((line) => `- ${line}`).join("\n"))}\nCorrect the reply. Do not repeat the work.`,
    schema,
  );

/** Models often put the JSON in a code block. With several, nothing says which one is the answer. */
function jsonTextOf(reply: string): string {
  const blocks = [...reply.matchAll(FENCED)].filter(([, language = ""]) => /^(json)?$/i.test(language));
  return ((blocks.length === 1 ? blocks[0]?.[2] : undefined) ?? reply).trim();
}

function readReply(
  reply: string,
  validate: Validator,
): { text: string; value?: unknown; problems: string[] } {
  const text = jsonTextOf(reply);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { text, problems: [`The reply is not one JSON value: ${errorMessage(error)}`] };
  }
  try {
    return { text, value, problems: validate(value) };
  } catch (error) {
    const isSlow = errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    const cause = isSlow ? "a pattern of the schema takes too long on it" : errorMessage(error);
    return { text, problems: [`The reply could not be checked: ${cause}`] };
  }
}

/** Gives a successful result its `structuredOutput`, or makes it a failure and lists the `problems`. */
export function checkResult(
  result: DrivenResult,
  validate: Validator,
): { result: DrivenResult; problems: string[] } {
  if (result.isError) return { result, problems: [] };
  const { text, value, problems: all } = readReply(result.text, validate);
  const problems = all.slice(0, MAX_PROBLEMS).map(quoted);
  if (problems.length === 0) return { result: { ...result, text, structuredOutput: value }, problems };
  const diagnostics = {
    message: `The reply does not fit the JSON Schema:\n${quoted(problems.join("\n"))}`,
    hint: "Make the prompt clearer or the schema looser. --output-format stream-json shows the replies.",
  };
  return {
    result: { ...result, text: "", isError: true, completionReason: "invalid-output", diagnostics },
    problems,
  };
}
