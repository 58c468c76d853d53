/** Judges recorded screens from stdin. A bad line still gets its line of output, so the two stay in step. */
import { readAgent } from "@cueloop/agents";
import { describeIssue } from "@cueloop/schema/internal";
import * as v from "valibot";
import { EXIT } from "../../command-line/exit-codes.ts";
import { print, printJson, warn } from "../../io/output.ts";
import { loadWithProfiles } from "../../environment/settings.ts";

const orAbsent = <T extends v.GenericSchema>(schema: T) =>
  v.pipe(
    v.nullish(schema),
    v.transform((value) => value ?? undefined),
  );

const RecordingSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    screen: v.string(),
    title: orAbsent(v.string()),
    command: orAbsent(v.string()),
    argv: orAbsent(v.array(v.string())),
    cols: orAbsent(v.number()),
    rows: orAbsent(v.number()),
  }),
);

export async function explainRecordings(json: boolean): Promise<number> {
  const { profiles, warnings } = loadWithProfiles();
  for (const warning of warnings) warn(warning);

  let code: number = EXIT.success;
  for await (const { text, line } of records()) {
    const parsed = v.safeParse(RecordingSchema, text);
    if (parsed.success) {
      const { agent, state, reason = null, rule } = readAgent(parsed.output, { profiles });
      if (json) printJson({ agent, state, reason, rule }, 0);
      else print([agent ?? "none", state, reason ?? "-", rule].join("\t"));
      continue;
    }
    const error = `Line ${line} is no recorded screen: ${describeIssue(parsed.issues[0])}`;
    warn(error, 'Give one JSON object a line, each with at least "screen".');
    if (json) printJson({ agent: null, state: "unknown", reason: null, rule: "input:invalid", error }, 0);
    code = EXIT.failure;
  }
  return code;
}

/** One a line, or an indented object, which runs from a lone `{` to a lone `}`. */
async function* records(): AsyncGenerator<{ text: string; line: number }> {
  let line = 0;
  let open: { text: string; line: number } | undefined;
  for await (const raw of lines()) {
    const text = raw.replace(/^\ufeff/, "").trimEnd();
    line++;
    if (text === "") continue;
    if (open) open.text += text;
    else open = { text, line };
    if (open.line === line ? text === "{" : text !== "}") continue;
    yield open;
    open = undefined;
  }
  if (open) yield open;
}

/** Split at line feeds alone: a screen may hold U+2028, which JSON leaves as it is. */
async function* lines(): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of process.stdin.setEncoding("utf8") as AsyncIterable<string>) {
    const parts = chunk.split("\n");
    parts[0] = rest + parts[0];
    rest = parts.pop() ?? "";
    yield* parts;
  }
  yield rest;
}
