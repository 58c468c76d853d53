/** Times a screen in a PTY, from a process so small that starting another costs it little. */
import { execFileSync, spawnSync } from "node:child_process";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import pty from "node-pty";

/** A held key repeats about this often. */
const KEY_REPEAT_MS = 33;
const STUCK_MS = 10_000;
const FRAME_END = "\x1b[?2026l";

const { argv, env, cwd, before, shows, size, rounds, keys } = await json(process.stdin);

const plain = (text) => text.replace(/\x1b\[[\d;]*[mK]/g, "");

/** A frame counts only if the cursor's row has another place or text than before, so one that only adds colour does not. */
function open() {
  if (before) execFileSync(before[0], before.slice(1), { env, cwd, stdio: "ignore" });
  const start = performance.now();
  const child = pty.spawn(argv[0], argv.slice(1), { ...size, env, cwd });
  let [output, cursorRow, moved] = ["", "", () => {}];
  child.onData((data) => {
    if (data.includes("\x1b]11;?")) child.write("\x1b]11;rgb:1111/1111/1111\x1b\\");
    if (shows) return plain((output += data)).includes(shows) && moved(performance.now());
    const frames = (output + data).split(FRAME_END);
    output = frames.pop();
    for (const frame of frames) {
      const [row = cursorRow] = /\[\d+H[^\x1b]*›[^\x1b]*/.exec(plain(frame)) ?? [];
      if (row !== cursorRow) moved(performance.now());
      cursorRow = row;
    }
  });
  const exited = new Promise((resolve) => child.onExit(resolve));
  const nextMove = () =>
    new Promise((resolve, reject) => {
      const late = setTimeout(() => reject(new Error(`The cursor stayed at: ${cursorRow}`)), STUCK_MS);
      moved = (at) => resolve((clearTimeout(late), at));
    });
  return {
    pid: child.pid,
    painted: nextMove().then((at) => at - start),
    async press(key) {
      const [answered, pressed] = [nextMove(), performance.now()];
      child.write(key);
      return (await answered) - pressed;
    },
    leave: () => (child.kill("SIGTERM"), exited),
  };
}

const residentMb = (pid) => Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024;
const results = { node: [], paint: [], key: [], memory: [] };
for (let round = 0; round < rounds; round++) {
  const start = performance.now();
  spawnSync(process.execPath, ["-e", "0"], { env: {} });
  results.node.push(performance.now() - start);
  const screen = open();
  results.paint.push(await screen.painted);
  if (keys.length === 0) results.memory.push(residentMb(screen.pid));
  await screen.leave();
}
for (const run of keys) {
  const screen = open();
  await screen.painted;
  const times = [];
  let peak = 0;
  for (const [index, key] of run.entries()) {
    await sleep(KEY_REPEAT_MS);
    times.push(await screen.press(key));
    if (index % 20 === 19) peak = Math.max(peak, residentMb(screen.pid));
  }
  results.key.push(times);
  results.memory.push(peak);
  await screen.leave();
}
console.log(JSON.stringify(results));
