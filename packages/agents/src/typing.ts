import type { Profile } from "@cueloop/schema";
import { plainText } from "./screen/capture.ts";
import { matches } from "./pattern.ts";

/** What the agent would make of this text, pasted at its empty composer and followed by Enter. */
export function takenAs({ typing }: Profile, text: string): "prompt" | "shell" | "command" | "exit" {
  // Agents drop what is invisible, and no amount of padding may push the first word out of a pattern's sight.
  const line = plainText(text)
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ");
  return (["exit", "shell", "command"] as const).find((use) => matches(typing[use], line)) ?? "prompt";
}
