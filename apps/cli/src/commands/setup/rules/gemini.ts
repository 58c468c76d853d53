/** cueloop's own file of rules for Gemini CLI, which matches each pattern against a call's arguments as JSON. */
import { shellWord } from "@cueloop/schema/internal";
import { MARK } from "../edit.ts";
import { COMMAND_PREFIXES, MCP_TOOLS, namesOf, WHOLE_COMMANDS } from "./harmless.ts";

const patternFor = (text: string) =>
  JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The lowest priority lets every rule of the person's come first. */
function rule(conditions: Record<string, string | string[]>): string {
  const pairs = Object.entries({ ...conditions, decision: "allow", priority: 0 });
  return `[[rule]]\n${pairs.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("")}`;
}

/** `cueloop` is the shell's words for running it, and `feedback` is the folder's absolute path. */
export function geminiRules(cueloop: string, feedback: string): string {
  // Its tool for reading refuses every file outside the workspace, so the feedback is read with cat.
  const read = patternFor(`cat ${shellWord(`${feedback}/ID/ID.md`)}`).replace(
    /ID\/ID(?=\\\.md'?$)/,
    String.raw`[\w-]+/[\w-]+`,
  );
  // A double quote is where the command ends.
  const commands = namesOf(cueloop).flatMap((name) => [
    ...WHOLE_COMMANDS.map((command) => `${patternFor(`${name} ${command}`)}"`),
    ...COMMAND_PREFIXES.map((prefix) => `${patternFor(`${name} ${prefix}`)}[ "]`),
  ]);
  return [
    `# ${MARK}.\n`,
    rule({ toolName: "activate_skill", argsPattern: '"name":"cueloop"' }),
    rule({ mcpName: "cueloop", toolName: MCP_TOOLS }),
    ...[`${read}"`, ...commands].map((commandRegex) => rule({ toolName: "run_shell_command", commandRegex })),
  ].join("\n");
}
