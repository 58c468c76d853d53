/** What an earlier measurement wrote would otherwise be flushed during the next, and slow each of its syncs. */
import { execFileSync } from "node:child_process";
import { beforeEach } from "vitest";

beforeEach(() => void execFileSync("sync"));
