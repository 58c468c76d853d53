export { type ForegroundProcess, type Recognised, recogniseProcess } from "./process.ts";
export { commandName, findProfile } from "./names.ts";
export { builtInProfiles } from "./profiles/index.ts";
export { type Composer, type Evidence, type Reading, readAgent } from "./read-agent.ts";
export { parseSignal, type Signal, signalPath } from "./signal.ts";
export { takenAs } from "./typing.ts";
export { mergeProfiles } from "./user-profiles.ts";
export {
  type TranscriptEntry,
  type TranscriptFormat,
  parseTranscript,
  transcriptPattern,
} from "./transcripts/index.ts";
