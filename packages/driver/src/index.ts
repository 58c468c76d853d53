export { CueloopError, type TurnEvent, type TurnRequest, type TurnResult } from "@cueloop/schema";
export { type RunOptions, runTurn } from "./run-turn.ts";
export { TurnLog } from "./turn-log.ts";
