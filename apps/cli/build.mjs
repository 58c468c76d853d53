/**
 * Bundles the CLI so that it installs with no dependencies and no compiler. It is CommonJS with a chunk
 * per command, which Node loads in half the time of the same code as ES modules.
 */
import assert from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { build } from "rolldown";
import { licenceOf } from "./notices.mjs";

const HOSTS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64"];
const LOCK_ADDON =
  "`./vendor/fs-native-extensions/prebuilds/${process.platform}-${process.arch}/fs-native-extensions.node`";

const DAEMON = path.resolve("src/commands/daemon/serve.ts");
/** The daemon is one file, so the JSON Schema library is built apart, and loaded by a Turn that has a schema. */
const VALIDATOR = path.resolve("../../packages/driver/src/structured/validator.ts");
/** The web server and its libraries are built apart too, and loaded when the web is turned on. */
const WEB_SERVER = path.resolve("../daemon/src/web/http/server.ts");
/** These modules are not bundled. They are copied to `vendor/`. */
const EXTERNAL = ["node-pty", /^\.\/vendor\//];
const SOURCES = ["@cueloop/source", "node", "import", "default"];

/** Runs a module that only makes data, and gives one that holds what it made. */
async function precomputed(file) {
  const options = { input: file, platform: "node", resolve: { conditionNames: SOURCES }, write: false };
  const [{ code }] = (await build(options)).output;
  const made = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const lines = Object.entries(made).map(([name, value]) => {
    assert.deepStrictEqual(JSON.parse(JSON.stringify(value)), value, `${name} in ${file} is not plain JSON`);
    return `export const ${name} = JSON.parse(${JSON.stringify(JSON.stringify(value))});`;
  });
  return lines.join("\n");
}

fs.rmSync("dist", { recursive: true, force: true });
const options = {
  platform: "node",
  makeAbsoluteExternalsRelative: false,
  // A module that is loaded on use is then compiled on use too.
  optimization: { pifeForModuleWrappers: false },
  // jsonc-parser's `main` loads its parts in a way that a bundler cannot follow.
  resolve: {
    conditionNames: SOURCES,
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  },
  plugins: [
    {
      name: "lock-addon",
      load: (id) =>
        id.endsWith("fs-native-extensions/binding.js") ? `module.exports = require(${LOCK_ADDON});` : null,
    },
    {
      // The terminal emulator is a third of the daemon's code. Like node-pty, it is loaded when an agent is first run.
      name: "terminal-emulator",
      load(id) {
        const name = /\/node_modules\/@xterm\/([^/]+)\/lib[^/]*\/[^/]+$/.exec(id)?.[1];
        if (!name) return null;
        const fileName = `vendor/xterm/${name}.cjs`;
        this.emitFile({ type: "asset", fileName, source: fs.readFileSync(id) });
        return `module.exports = require("./${fileName}");`;
      },
    },
    {
      // Parsing the built-in Profiles would slow the start of every command.
      name: "parsed-profiles",
      load: (id) => (/\/agents\/src\/profiles\/(index|variables)\.ts$/.test(id) ? precomputed(id) : null),
    },
    {
      // For a default import, the bundler would have each chunk copy all that the module exports.
      name: "builtin-modules",
      transform: (code) =>
        code.replace(/^import (\w+) from ("node:[\w/]+");/gm, "const $1 = /* @__PURE__ */ require($2);"),
    },
    {
      name: "worker-entry",
      transform(code, id) {
        if (!id.endsWith("/syntax/highlighter.ts")) return null;
        const fileName = "highlight-worker.cjs";
        this.emitFile({ type: "chunk", id: "./highlight-worker.ts", importer: id, fileName });
        return code.replace("./highlight-worker.js", `./${fileName}`);
      },
    },
  ],
};
const output = {
  format: "cjs",
  dir: "dist",
  entryFileNames: "[name].cjs",
  chunkFileNames: "[name]-[hash].cjs",
  dynamicImportInCjs: false,
  paths: {
    "node-pty": "./vendor/node-pty/lib/index.js",
    [DAEMON]: "./daemon.cjs",
    [VALIDATOR]: "./validator.cjs",
    [WEB_SERVER]: "./web-server.cjs",
  },
  // Parsing is most of what a command adds to Node's start. Names are kept, so that a stack trace still reads.
  minify: { compress: { keepNames: { function: true, class: true } }, mangle: { keepNames: true } },
  // One wider character doubles the memory of a whole file's source. Those in a String.raw template cannot be escaped.
  charset: "ascii",
  comments: false,
  externalLiveBindings: false,
};

/** A group is one chunk, with these files and all that they import. */
const group = (name, files) => ({ name, test: (id) => files.some((file) => id.includes(file)) });
// Each file costs a command half a millisecond, so the code that scripts and people wait for is gathered.
const groups = [
  group("main", [
    "cli/src/index.ts",
    "config/src/agent-environment.ts",
    "config/src/duration.ts",
    "config/src/paths.ts",
    "processes/src/is-running.ts",
    "schema/src/agent-state.ts",
    "schema/src/issue.ts",
    "schema/src/location.ts",
    "schema/src/review-words.ts",
    "schema/src/shell-word.ts",
    "cli/src/connect.ts",
    "packages/client/src/",
    "commands/panes/target.ts",
    "/timed-wait.ts",
  ]),
  group("panes", ["commands/panes.ts", "protocol/src/pane-methods.ts"]),
  group("thread", ["protocol/src/row.ts"]),
  group("session", ["cli/src/commands/session.ts", "session/reading.ts"]),
  group("opener", ["cli/src/commands/diff.ts"]),
  group("settings", ["config/src/settings.ts"]),
  group("words", [
    "/words.ts",
    "/delivery-status.ts",
    "/review-thread-words.ts",
    "/own-prompts.ts",
    "/canned.ts",
  ]),
  group("patch", ["review/src/patch/patch.ts", "view-model/src/once.ts"]),
  group("review-screen", ["cli/src/io/review-screen.ts"]),
];
const commands = await build({
  ...options,
  input: { cueloop: "src/boot.ts" },
  external: [...EXTERNAL, DAEMON, VALIDATOR, WEB_SERVER],
  output: { ...output, codeSplitting: { groups } },
});
const daemon = await build({
  ...options,
  input: { daemon: DAEMON },
  external: [...EXTERNAL, VALIDATOR, WEB_SERVER],
  output: { ...output, codeSplitting: false },
});
const validator = await build({
  ...options,
  input: { validator: VALIDATOR },
  output: { ...output, codeSplitting: false },
});
const webServer = await build({
  ...options,
  input: { "web-server": WEB_SERVER },
  // ws looks for these two native addons, and needs neither.
  external: ["bufferutil", "utf-8-validate"],
  transform: {
    define: { "process.env.WS_NO_BUFFER_UTIL": "true", "process.env.WS_NO_UTF_8_VALIDATE": "true" },
  },
  output: { ...output, codeSplitting: false },
});
fs.cpSync("../web/dist", "dist/web", { recursive: true });
fs.chmodSync("dist/cueloop.cjs", 0o755);

// node-pty finds its addon and its spawn helper beside its own scripts, so those stay out of the bundle too.
const VENDORED = { "fs-native-extensions": [], "node-pty": ["lib", "package.json"] };
for (const [name, extra] of Object.entries(VENDORED)) {
  for (const part of [...HOSTS.map((host) => `prebuilds/${host}`), ...extra]) {
    fs.cpSync(`node_modules/${name}/${part}`, `dist/vendor/${name}/${part}`, {
      recursive: true,
      filter: (file) => !/\.(bare|map|test\.js)$/.test(file),
    });
  }
}
fs.writeFileSync(
  "dist/LICENSES.txt",
  licenceOf(
    [...commands.output, ...daemon.output, ...validator.output, ...webServer.output],
    Object.keys(VENDORED),
  ),
);
