/**
 * Times commands in turn, round after round, and prints the milliseconds as JSON. It is a process of its
 * own because forking from a large one adds to every time, which would flatter each ratio.
 */
import { spawnSync } from "node:child_process";
import fs from "node:fs";

const { commands, rounds } = JSON.parse(fs.readFileSync(0, "utf8"));

function run(argv, { env, cwd, input }) {
  const start = performance.now();
  const { status, stderr, error } = spawnSync(argv[0], argv.slice(1), {
    env,
    cwd,
    input,
    stdio: ["pipe", "ignore", "pipe"],
  });
  if (status !== 0) throw error ?? new Error(`${argv.join(" ")} exited with ${status}: ${String(stderr)}`);
  return performance.now() - start;
}

const times = commands.map(() => []);
// The round before the first fills the system's caches.
for (let round = -1; round < rounds; round++) {
  for (const [index, command] of commands.entries()) {
    if (command.before) run(command.before, command);
    const ms = run(command.argv, { ...command, input: command.input?.replaceAll("{round}", round) });
    if (round >= 0) times[index].push(ms);
  }
}
process.stdout.write(JSON.stringify(times));
