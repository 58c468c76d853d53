export { aRepo, gitEnv, type Repo } from "./repo.ts";
export { tempDir } from "./temp-dir.ts";
export { aTmuxServer, type TestPane, type TestTmux } from "./tmux-server.ts";
export { aFakeAgent, type FakeAgent } from "./fake-agent/index.ts";
export { type RecordedScreen, recordedScreen, recordedScreens } from "./screens.ts";
export { type DiskCall, type FaultyDisk, faultyDisk } from "./faulty-disk.ts";
export { askToCreate, REAL_KINDS, type RealKind } from "./lab/agents.ts";
export { aLab, type Lab, type LabPane } from "./lab/index.ts";
