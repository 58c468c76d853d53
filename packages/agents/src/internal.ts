/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { OPENCODE_SETUP_PLUGIN, PI_SETUP_EXTENSION } from "./generated/setup-plugins.ts";
export { traitsOf } from "./profiles/traits.ts";
export { defaultAgentName, drivableAgentNames } from "./names.ts";
export { applySignal, readAgentScreen } from "./read-agent.ts";
export type { ScreenReading } from "./screen/read-screen.ts";
