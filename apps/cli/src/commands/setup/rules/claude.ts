/**
 * cueloop's rules in Claude Code's list of what is allowed. That list can hold no comment, so cueloop's rules are
 * known by standing together after the one for the feedback folder. The same rule anywhere else is the person's.
 */
import * as v from "valibot";
import { cannotEdit } from "../edit.ts";
import type { JsonPart } from "../formats/json-settings.ts";
import type { JsonText } from "../formats/jsonc.ts";
import { COMMAND_PREFIXES, MCP_TOOLS, namesOf, WHOLE_COMMANDS } from "./harmless.ts";

const ALLOW = ["permissions", "allow"];
const RulesSchema = v.optional(v.array(v.string()), []);

const FEEDBACK_FILES = "/ses_*/*.md";
const COMMANDS = [...WHOLE_COMMANDS, ...COMMAND_PREFIXES.map((prefix) => `${prefix} *`)];
const TOOLS = MCP_TOOLS.map((tool) => `mcp__cueloop__${tool}`);

const isFirst = (rule: string) => rule.startsWith("Read(") && rule.endsWith(`/feedback${FEEDBACK_FILES})`);

/** A rule for a command is known wherever cueloop was installed. */
const isOurs = (rule: string) =>
  TOOLS.includes(rule) ||
  COMMANDS.includes(/^Bash\((?:.*\/)?cueloop(?:\.cjs)?'? (.*)\)$/.exec(rule)?.[1] ?? "");

function spanOfOurs(rules: string[]): { start: number; end: number } {
  const start = rules.findIndex(isFirst);
  if (start < 0) return { start: 0, end: 0 };
  const end = rules.findIndex((rule, at) => at > start && !isOurs(rule));
  return { start, end: end < 0 ? rules.length : end };
}

function remove(json: JsonText): void {
  const rules = json.get(ALLOW);
  if (!rules || !v.is(RulesSchema, rules)) return;
  const { start, end } = spanOfOurs(rules);
  for (let at = end - 1; at >= start; at--) json.delete([...ALLOW, at]);
}

/** `cueloop` is the shell's words for running it. `feedback` is the folder's absolute path, or its path from `~`. */
export function claudeRules(cueloop: string, feedback: string): JsonPart {
  // One leading slash would mean the folder of the settings file.
  const folder = feedback.replace(/[\\()*?[\]]/g, "\\$&").replace(/^\//, "//");
  const names = namesOf(cueloop).map((name) => name.replace(/[\\()*]/g, "\\$&"));
  const commands = names.flatMap((name) => COMMANDS.map((command) => `Bash(${name} ${command})`));
  const wanted = [`Read(${folder}${FEEDBACK_FILES})`, ...TOOLS, ...commands];

  return {
    install(json) {
      const parsed = v.safeParse(RulesSchema, json.get(ALLOW));
      if (!parsed.success) throw cannotEdit('"permissions.allow" should be a list of rules.');
      const rules = parsed.output;
      const { start, end } = spanOfOurs(rules);
      const own = rules.toSpliced(start, end - start);
      const added = wanted.filter((rule) => !own.includes(rule));
      if (added.join("\n") === rules.slice(start, end).join("\n")) return;
      remove(json);
      added.forEach((rule, at) => json.set([...ALLOW, own.length + at], rule));
    },
    remove,
  };
}
