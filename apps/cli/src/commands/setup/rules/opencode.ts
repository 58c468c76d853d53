/** OpenCode runs commands and tools unasked, so its one rule is for the feedback folder, which is outside the project. */
import * as v from "valibot";
import type { JsonPart } from "../formats/json-settings.ts";
import type { JsonText } from "../formats/jsonc.ts";

const FOLDERS = ["permission", "external_directory"];
const THREAD_FOLDERS = "/ses_*/*";

/** The rule is known wherever cueloop's home was. One that the person has changed to ask or deny is theirs. */
function ourPatterns(json: JsonText): string[] {
  const rules = json.get(FOLDERS);
  if (!v.is(v.record(v.string(), v.unknown()), rules)) return [];
  return Object.keys(rules).filter(
    (pattern) => pattern.endsWith(`/feedback${THREAD_FOLDERS}`) && rules[pattern] === "allow",
  );
}

/** `feedback` is the folder's absolute path, or its path from `~`. */
export function opencodeRules(feedback: string): JsonPart {
  const wanted = feedback + THREAD_FOLDERS;
  return {
    install(json) {
      if (json.get(["permission"]) === "allow" || json.get(FOLDERS) === "allow") return;
      if (json.get([...FOLDERS, wanted]) === undefined) json.set([...FOLDERS, wanted], "allow");
      for (const pattern of ourPatterns(json)) if (pattern !== wanted) json.delete([...FOLDERS, pattern]);
    },
    remove(json) {
      for (const pattern of ourPatterns(json)) json.delete([...FOLDERS, pattern]);
    },
  };
}
