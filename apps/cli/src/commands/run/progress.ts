/** One line on stderr that says what the Turn is doing, if stderr is a terminal. */
import fs from "node:fs";
import { isatty } from "node:tty";
import { printableLine, type TurnEvent } from "@cueloop/schema";
import { say } from "../../output.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const MAX_TOOL_CHARS = 24;
const PHASES = { queued: "Waiting for another Turn", starting: "Starting the agent", working: "Working" };

function activityOf(event: TurnEvent): string | undefined {
  if (event.type === "phase") return PHASES[event.phase];
  if (event.type === "tool-result") return PHASES.working;
  const tool =
    event.type === "reply" ? event.content.findLast((block) => block.type === "tool_use") : undefined;
  return tool && `Running ${printableLine(tool.name).slice(0, MAX_TOOL_CHARS)}`;
}

export function progress() {
  const startedAt = performance.now();
  let [activity, frame, isDrawn] = [PHASES.working, 0, false];
  function draw(text: string): void {
    try {
      if (text || isDrawn) fs.writeSync(2, `\r\x1b[K${text}`);
    } catch {
      // The terminal is full or gone, and this is only a courtesy.
    }
    isDrawn = text !== "";
  }
  function tick(): void {
    const seconds = Math.floor((performance.now() - startedAt) / 1000);
    draw(`${FRAMES[frame++ % FRAMES.length]} ${activity} · ${seconds}s`);
  }
  const timer = isatty(2) && process.env.TERM !== "dumb" ? setInterval(tick, FRAME_MS).unref() : undefined;
  return {
    show: (event: TurnEvent) => void (activity = activityOf(event) ?? activity),
    clear: () => draw(""),
    say(text: string): void {
      draw("");
      say(text);
    },
    stop(): void {
      clearInterval(timer);
      draw("");
    },
  };
}
