import { builtInProfiles } from "@cueloop/agents";
import { agentEnvironment } from "@cueloop/config/internal";
import { expect, test } from "vitest";

// That list stands apart from the Profiles, so that opening a Thread need not load them.
test("agentEnvironment passes on every variable by which a Profile finds an agent's files", () => {
  const names = builtInProfiles
    .flatMap(({ signal, transcript }) => [
      signal?.dir_variable,
      transcript?.dir_variable,
      transcript?.home_variable,
    ])
    .filter(Boolean);
  const env = Object.fromEntries(names.map((name) => [name, "/somewhere"]));
  expect(env).toHaveProperty("CODEX_HOME");
  expect(agentEnvironment(env)).toEqual(env);
});
