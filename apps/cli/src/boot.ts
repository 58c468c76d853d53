#!/usr/bin/env node
/** The installed program. It turns on Node's compile cache, which covers only what is loaded afterwards. */
const { HOME, XDG_CACHE_HOME = HOME && `${HOME}/.cache` } = process.env;
// Node 20 has no such cache, and loading `node:module` to ask would cost each command most of a millisecond.
// The cache's default folder is under /tmp, where another user could make it first.
if (!process.version.startsWith("v20.") && XDG_CACHE_HOME?.startsWith("/")) {
  const { Module } = process.getBuiltinModule("node:module");
  if ("enableCompileCache" in Module && typeof Module.enableCompileCache === "function")
    Module.enableCompileCache(`${XDG_CACHE_HOME}/cueloop/node`);
}

void import("./index.ts");
