#!/usr/bin/env node
/**
 * Loads the bundle with V8's compiled code from an earlier run, which saves a third of a short command's
 * time. Node 20 has no such cache of its own. Without one that is whole and current, the source is compiled.
 */
// A bundler's wrapping of an import would cost more than all the rest of this file.
const fs = process.getBuiltinModule("node:fs");
const vm = process.getBuiltinModule("node:vm");

/** What runs for longer has by now compiled all that its start needs. */
const SAVE_AFTER_MS = 1000;
/** Code of earlier versions goes at this age. Code still in use is then made again. */
const KEEP_MS = 30 * 86_400_000;
const CHUNK = /^\.\/([\w.-]+)\.cjs$/;

const { HOME, XDG_CACHE_HOME = HOME && `${HOME}/.cache`, NODE_DISABLE_COMPILE_CACHE } = process.env;
const cacheFolder =
  XDG_CACHE_HOME?.startsWith("/") && !NODE_DISABLE_COMPILE_CACHE
    ? `${XDG_CACHE_HOME}/cueloop/code`
    : undefined;
// Each command compiles other functions of the chunks that they share, so each has its own copies.
const command = /^[a-z]{0,12}/.exec(process.argv[2] ?? "")?.[0];

const modules = new Map<string, { exports: unknown }>();
const unsaved: (() => void)[] = [];

/** V8 checks neither which source its code came from nor that it is whole, so a file is the source and the code twice. */
function readCode(file: string, source: Buffer): Buffer | undefined {
  try {
    const stored = fs.readFileSync(file);
    const middle = (source.length + stored.length) / 2;
    const code = stored.subarray(middle);
    const isCurrent = source.equals(stored.subarray(0, source.length));
    return isCurrent && code.equals(stored.subarray(source.length, middle)) ? code : undefined;
  } catch {
    // This is the first run.
    return undefined;
  }
}

function writeCode(file: string, source: Buffer, code: Buffer): void {
  fs.writeFileSync(file, Buffer.concat([source, code, code]), { mode: 0o600 });
}

function load(request: string): unknown {
  const chunk = CHUNK.exec(request)?.[1];
  if (chunk === undefined) return require(request);
  const known = modules.get(request);
  if (known) return known.exports;

  const filename = __dirname + request.slice(1);
  const source = fs.readFileSync(filename);
  const file = cacheFolder && `${cacheFolder}/${command}-${chunk}`;
  const cachedData = file ? readCode(file, source) : undefined;
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${source.toString()}\n})`;
  const script = new vm.Script(wrapped, { filename, cachedData });
  if (file && (!cachedData || script.cachedDataRejected)) {
    if (unsaved.length === 0) setTimeout(save, SAVE_AFTER_MS).unref();
    unsaved.push(() => writeCode(file, source, script.createCachedData()));
  }

  const module = { exports: {} };
  modules.set(request, module);
  const run = script.runInThisContext() as (...scope: unknown[]) => void;
  run(module.exports, Object.assign(load, { resolve: require.resolve }), module, filename, __dirname);
  return module.exports;
}

function save(): void {
  if (!cacheFolder || unsaved.length === 0) return;
  try {
    for (const folder of [`${XDG_CACHE_HOME}`, `${XDG_CACHE_HOME}/cueloop`, cacheFolder]) {
      if (!fs.existsSync(folder)) fs.mkdirSync(folder, 0o700);
    }
    for (const file of fs.readdirSync(cacheFolder).map((name) => `${cacheFolder}/${name}`)) {
      if (fs.statSync(file).mtimeMs < Date.now() - KEEP_MS) fs.unlinkSync(file);
    }
    for (const write of unsaved.splice(0)) write();
  } catch {
    // The folder cannot be written, and the next run compiles again.
  }
}

// A run that fails early has compiled too little to be worth keeping.
process.on("exit", (code) => code === 0 && save());
load("./main.cjs");
