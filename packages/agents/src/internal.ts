/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { OPENCODE_SETUP_PLUGIN, PI_SETUP_EXTENSION } from "./generated/setup-plugins.ts";
export { traitsOf } from "./profiles/traits.ts";
export { AGENT_BINDING_VARIABLES, AGENT_FOLDER_VARIABLES, AGENT_MARKERS } from "./profiles/variables.ts";
export { defaultAgentName, drivableAgentNames } from "./names.ts";
export { applySignal, readAgentScreen } from "./read-agent.ts";
export type { ScreenReading } from "./screen/read-screen.ts";
export { clineLog } from "./transcripts/records/cline.ts";
export { ConversationLog } from "./transcripts/records/conversation-log.ts";
export type { RecordFormat } from "./transcripts/records/format.ts";
export { RECORD_FORMATS } from "./transcripts/records/index.ts";
export {
  openCodeDatabase,
  openCodeLog,
  type OpenCodeMessage,
  type OpenCodePart,
  parseOpenCodeMessage,
  parseOpenCodePart,
} from "./transcripts/records/opencode.ts";
export { msUntilTimesTell, recogniseConversation } from "./transcripts/records/recognise.ts";
export { recordedTurns } from "./transcripts/records/recorded-turns.ts";
export type { RecordSystem } from "./transcripts/records/writes.ts";
export { showsEndedTurn } from "./screen/ended-turn.ts";
export { parseDialog, type ParsedDialog, type ParsedOption } from "./dialog/parse-dialog.ts";
export { folderArgument } from "./working-folder.ts";
export { matches } from "./pattern.ts";
export { isOneShot } from "./one-shot.ts";
export { isAgentItself, programName } from "./process.ts";
