import { type Profile, ProfileSchema } from "@cueloop/schema";
import * as v from "valibot";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { claudeCodeDriving } from "./driving/claude-code.ts";
import { codexDriving } from "./driving/codex.ts";
import { geminiCliDriving } from "./driving/gemini-cli.ts";
import { opencodeDriving } from "./driving/opencode.ts";
import { piDriving } from "./driving/pi.ts";
import { geminiCli } from "./gemini-cli.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";
import { unchecked } from "./unchecked.ts";

export const builtInProfiles: readonly Profile[] = [
  { ...claudeCode, ...claudeCodeDriving },
  { ...codex, ...codexDriving },
  { ...geminiCli, ...geminiCliDriving },
  { ...opencode, ...opencodeDriving },
  { ...pi, ...piDriving },
  ...unchecked,
].map((profile) => v.parse(ProfileSchema, profile));
