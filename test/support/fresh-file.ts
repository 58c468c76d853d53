/**
 * Runs before each test file. A worker takes one file after another, since starting a process for each costs a seventh of
 * the suite's time. This takes away what the last file left: the state of cueloop's modules, and any stub or fake clock.
 */
import { vi } from "vitest";

vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals().resetModules();
