/** The environment variables that the built-in agents use. Every command reads these, and few need the Profiles. */
import { builtInProfiles } from "./index.ts";
import { traitsOf } from "./traits.ts";

/** An agent sets `variable` for the commands that it runs, and `session` to the id of its conversation. */
export const AGENT_MARKERS = builtInProfiles.flatMap(({ kind }) => {
  const { marker } = traitsOf(kind);
  return marker ? [{ kind, ...marker }] : [];
});

/** These say where an agent keeps its files. */
export const AGENT_FOLDER_VARIABLES = builtInProfiles.flatMap(({ kind, signal, transcript }) =>
  [
    traitsOf(kind).folderVariables ?? [],
    signal?.dir_variable ?? [],
    transcript?.dir_variable ?? [],
    transcript?.home_variable ?? [],
  ].flat(),
);

/** Each of these is enough to bind its agent. */
export const AGENT_BINDING_VARIABLES = builtInProfiles.flatMap(({ kind }) => {
  const { boundByVariable, marker } = traitsOf(kind);
  return (boundByVariable && marker?.session) ?? [];
});
