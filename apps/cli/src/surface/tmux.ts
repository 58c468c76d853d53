/** Shows a Thread in tmux. */
import type { SurfaceRequest } from "@cueloop/schema";
import { callerSocketPath, Tmux } from "@cueloop/tmux";
import type { Terminal } from "./terminal.ts";

export type CallerPane = { tmuxSocket: string; id: string };

export function inTmux(
  request: SurfaceRequest,
  mode: "window" | "pane" | "popup",
  pane?: CallerPane,
): Terminal {
  const tmux = new Tmux(pane?.tmuxSocket ?? callerSocketPath());
  return {
    show: () => tmux.showSurface(request, { mode, from: pane?.id ?? process.env.TMUX_PANE }),
    async announce({ headline, body, via }) {
      const message = [headline, body].filter(Boolean).join(": ");
      await tmux.announceSurface(request, {
        bell: via.includes("bell"),
        message: via.includes("tmux") ? message : undefined,
      });
      return true;
    },
  };
}
