#!/usr/bin/env node
/**
 * Loads the bundle. The chunks that a command needs are kept as one script with V8's compiled code, which
 * saves a third of a short command's time: Node 20 has no such cache. A command's first run notes its
 * chunks, the second compiles them together, and later ones read one file.
 */
// A bundler's wrapping of an import would cost more than all the rest of this file.
const fs = process.getBuiltinModule("node:fs");
const vm = process.getBuiltinModule("node:vm");

/** What runs for longer has by now loaded all that its start needs. */
const SAVE_AFTER_MS = 1000;
/** A short command is over by now. */
const HOLD_AFTER_MS = 500;
/** The files of other installs go at this age. One that is still in use is then made again. */
const KEEP_MS = 30 * 86_400_000;
const CHUNK = /^\.\/[\w.-]+\.cjs$/;
const COMMAND = /^(?:(?:session|panes|daemon) )?[a-z-]{0,20}/;

type Chunk = (...scope: unknown[]) => void;

const {
  HOME,
  XDG_CACHE_HOME = HOME && `${HOME}/.cache`,
  NODE_DISABLE_COMPILE_CACHE,
  CUELOOP_DEBUG,
} = process.env;
const isCached = XDG_CACHE_HOME?.startsWith("/") && !NODE_DISABLE_COMPILE_CACHE && !CUELOOP_DEBUG;
const folder = `${XDG_CACHE_HOME}/cueloop/code`;
const command = COMMAND.exec(process.argv.slice(2, 4).join(" "))?.[0];
const file = `${folder}/${`${__dirname.slice(-100)} ${command}`.replace(/\W/g, "-")}`;
// Every install and every build writes this file anew.
const { ino, ctimeMs } = fs.statSync(`${__dirname}/main.cjs`);
const build = `${ino} ${ctimeMs}\n`;

/** V8 does not check that its code is whole, so a file is `build`, the source, a NUL and the code, twice over. */
function readCache(): { source: string; cachedData?: Buffer } {
  try {
    const twice = fs.readFileSync(file);
    const once = twice.subarray(twice.length / 2);
    if (
      once.equals(twice.subarray(0, twice.length / 2)) &&
      once.toString("utf8", 0, build.length) === build
    ) {
      const end = once.indexOf(0);
      const cachedData = end + 1 < once.length ? once.subarray(end + 1) : undefined;
      return { source: once.toString("utf8", build.length, end), cachedData };
    }
  } catch {
    // This is the first run.
  }
  return { source: "" };
}

function writeCache(source: string, code: Uint8Array = new Uint8Array()): void {
  for (const step of [`${XDG_CACHE_HOME}`, `${XDG_CACHE_HOME}/cueloop`, folder]) {
    if (!fs.existsSync(step)) fs.mkdirSync(step, 0o700);
  }
  const head = Buffer.from(`${build}${source}\0`);
  fs.writeFileSync(file, Buffer.concat([head, code, head, code]), { mode: 0o600 });
  for (const other of fs.readdirSync(folder).map((name) => `${folder}/${name}`)) {
    if (fs.statSync(other).mtimeMs < Date.now() - KEEP_MS) fs.unlinkSync(other);
  }
}

const { source, cachedData } = isCached ? readCache() : { source: "" };
const script = new vm.Script(`({${source}})`, { filename: `${__dirname}/cached.cjs`, cachedData });
const chunks = script.runInThisContext() as Record<string, Chunk>;
const modules = new Map<string, { exports: unknown }>();
let added = "";

/** An upgrade removes the chunks that a long run has yet to load. Open, they stay readable and take no memory. */
const held = new Map<string, number>();
function holdChunks(): void {
  try {
    for (const request of fs.readdirSync(__dirname).map((name) => `./${name}`)) {
      if (CHUNK.test(request) && !modules.has(request) && !chunks[request])
        held.set(request, fs.openSync(__dirname + request.slice(1), "r"));
    }
  } catch {
    // The upgrade is under way already, which `readChunk` reports if it comes to matter.
  }
}

function readChunk(request: string): string {
  const descriptor = held.get(request);
  held.delete(request);
  try {
    return fs.readFileSync(descriptor ?? __dirname + request.slice(1), "utf8");
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ENOENT") throw cause;
    const remedy = "Run cueloop daemon restart, then this again. If that fails too, install cueloop again.";
    throw new Error(`cueloop was upgraded or removed while it ran. ${remedy}`, { cause });
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

function compile(request: string): Chunk {
  const filename = __dirname + request.slice(1);
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${readChunk(request)}\n})`;
  added += `"${request}": ${wrapped},\n`;
  return vm.runInThisContext(wrapped, { filename }) as Chunk;
}

/** Node has to compile these, at a millisecond or more each. Most commands that import one never call it. */
const SLOW_BUILTIN = /^node:(?:child_process|crypto|fs\/promises|net|os|readline|timers\/promises|tty|zlib)$/;

function loadOnUse(request: string): unknown {
  let loaded: Record<string | symbol, unknown> | undefined;
  const builtin = () => (loaded ??= require(request) as Record<string | symbol, unknown>);
  return new Proxy(
    {},
    {
      get: (_, name) => builtin()[name],
      ownKeys: () => Object.keys(builtin()),
      getOwnPropertyDescriptor: (_, name) =>
        name in builtin() ? { value: builtin()[name], enumerable: true, configurable: true } : undefined,
    },
  );
}

function load(request: string): unknown {
  if (SLOW_BUILTIN.test(request)) return loadOnUse(request);
  if (!CHUNK.test(request)) return require(request);
  const known = modules.get(request);
  if (known) return known.exports;
  const module = { exports: {} };
  modules.set(request, module);
  try {
    (chunks[request] ?? compile(request))(
      module.exports,
      load,
      module,
      __dirname + request.slice(1),
      __dirname,
    );
  } catch (error) {
    modules.delete(request);
    throw error;
  }
  return module.exports;
}
load.resolve = require.resolve;

let isSaved = !isCached;
function save(): void {
  if (isSaved) return;
  isSaved = true;
  try {
    if (added) writeCache(source + added);
    else if (!cachedData || script.cachedDataRejected) writeCache(source, script.createCachedData());
  } catch {
    // The folder cannot be written, and the next run compiles again.
  }
}

setTimeout(holdChunks, HOLD_AFTER_MS).unref();
setTimeout(save, SAVE_AFTER_MS).unref();
// A run that is refused has compiled too little to be worth keeping.
process.on("exit", (code) => code !== 1 && code !== 2 && save());
load("./main.cjs");
