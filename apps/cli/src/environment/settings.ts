import { mergeProfiles } from "@cueloop/agents";
import { loadSettings, type SettingsPlace } from "@cueloop/config/settings";

/** Loads the settings and the Profiles that follow from them, with the warnings about both. */
export function loadWithProfiles(place?: SettingsPlace) {
  const loaded = loadSettings(place);
  const { profiles, warnings } = mergeProfiles(loaded.settings.agents);
  const ofProfiles = warnings.map((warning) => `${loaded.file}: ${warning}`);
  return { ...loaded, profiles, warnings: [...loaded.warnings, ...ofProfiles] };
}
