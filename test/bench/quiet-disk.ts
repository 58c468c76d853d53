import { beforeEach } from "vitest";
import { flushDisk } from "./measure.ts";

beforeEach(flushDisk);
