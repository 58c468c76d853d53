/** The table of hosts. To add one, write its file in this folder and its row here. */
import type { Clock } from "../../clock.ts";
import type { PaneService } from "../../panes/pane-service.ts";
import type { OpenHost } from "../registry.ts";
import { herdrHost } from "./herdr.ts";
import { processHost } from "./process.ts";
import { type RunConversations, runHost } from "./run.ts";
import { tmuxHost } from "./tmux.ts";

interface HostServices {
  panes: PaneService;
  conversations: RunConversations;
  /** cueloop's home, where hooks leave their reports. */
  home: string;
  clock: Clock;
}

/** `process` takes any Binding that the others leave, so it stays last. */
export function allHosts({ panes, conversations, home, clock }: HostServices): Record<string, OpenHost> {
  return {
    tmux: (onChange) => tmuxHost(panes, onChange),
    run: (onChange) => runHost(conversations, clock, onChange),
    herdr: (onChange) => herdrHost(home, clock, onChange),
    process: (onChange) => processHost(home, clock, onChange),
  };
}
