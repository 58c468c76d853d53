import fs from "node:fs";
import { recordedScreen } from "@cueloop/testkit";
import { expect } from "vitest";
import { aRadar } from "../panes/radar.ts";

export const [PANES, DRAWING] = [100, 5];

export type Radar = ReturnType<typeof aRadar>;

/** Agents at rest: a recorded screen, held by a small process with Claude Code's name. */
export function openResting({ cueloop, tmux }: Radar, count: number): void {
  const { screen, cols, rows } = recordedScreen("claude-code-long-reply-200");
  const file = `${cueloop.dir}/screen`;
  fs.writeFileSync(file, screen.trimEnd());
  for (let each = 0; each < count; each++)
    tmux.open(["bash", "-c", `cat ${file}; exec -a claude cat`], { cols, rows });
}

/** With `spare` places left for the caller's own agents. */
export async function aHundredPanes(spare = 0): Promise<Radar> {
  const radar = aRadar({ refresh: "" });
  openResting(radar, PANES - DRAWING - spare);
  for (let each = 0; each < DRAWING; each++) (await radar.agent()).prompt("@work");
  const resting = PANES - DRAWING - spare;
  await expect.poll(() => radar.cueloop.text(["panes", "status"])).toBe(`✓${resting} ▸${DRAWING}`);
  return radar;
}
