import { command } from "../command.ts";
import { devices, revoke, stop } from "./web/devices.ts";
import { start } from "./web/start.ts";

export const web = command({ ...start, verbs: { devices, revoke, stop } });
