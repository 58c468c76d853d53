/** The built-in Profiles. To add an agent, write its Profile in a file beside this one and list it here. */
import { type Profile, ProfileSchema } from "@cueloop/schema";
import * as v from "valibot";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { geminiCli } from "./gemini-cli.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";
import { unchecked } from "./unchecked.ts";

export const builtInProfiles: readonly Profile[] = [
  claudeCode,
  codex,
  geminiCli,
  opencode,
  pi,
  ...unchecked,
].map((profile) => v.parse(ProfileSchema, profile));
