export { aRepo, gitEnv, type Repo } from "./repo.ts";
export { tempDir } from "./temp-dir.ts";
export { aTmuxServer, type TestPane, type TestTmux } from "./tmux-server.ts";
