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
