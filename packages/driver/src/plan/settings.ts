import { mergeProfiles } from "@cueloop/agents";
import { loadSettings, type RunLimits, runLimits } from "@cueloop/config/settings";
import { CueloopError, type Profile, type TurnRequest } from "@cueloop/schema";

/** The user's settings as this request's own environment gives them. Throws if the request is over their limit. */
export function loadTurnSettings(request: TurnRequest): {
  limits: RunLimits;
  profiles: Profile[];
  warnings: string[];
} {
  const { settings, warnings } = loadSettings({ env: request.env });
  const { limits, warnings: badLimits } = runLimits(settings, request.env);
  const { profiles, warnings: badProfiles } = mergeProfiles(settings.agents);
  const bytes = Buffer.byteLength(JSON.stringify(request));
  if (bytes > limits.max_request_bytes) {
    const sizes = `${bytes} bytes with its environment, and the limit is ${limits.max_request_bytes}`;
    throw new CueloopError("too_large", `The prompt is too large: ${sizes}.`, {
      hint: "Put the text in a file and name that in the prompt, or raise run.max_request_bytes.",
    });
  }
  return { limits, profiles, warnings: [...warnings, ...badLimits, ...badProfiles] };
}
