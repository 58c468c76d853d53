/** The review screen on a headless terminal, with a daemon in this process: real sockets and git, and no waiting for Node to start. */
import fs from "node:fs";
import path from "node:path";
import { PassThrough, Writable } from "node:stream";
import { DaemonClient } from "@cueloop/client";
import { startDaemon } from "@cueloop/daemon";
import { captureDiff } from "@cueloop/git";
import { aRepo, tempDir } from "@cueloop/testkit";
import { showReview } from "@cueloop/tui";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import xterm from "@xterm/headless";
import { expect, onTestFinished } from "vitest";

export const KEY = {
  escape: "\x1b[27u",
  ctrlC: "\x03",
  ctrlG: "\x07",
  ctrlU: "\x15",
  tab: "\t",
  down: "\x1b[B",
};

export interface ScreenOptions {
  cols?: number;
  rows?: number;
  env?: NodeJS.ProcessEnv;
  /** The user's settings file. */
  config?: string;
  /** What the terminal answers when asked for its background, such as `rgb:ffff/ffff/ffff`. */
  background?: string;
}

/** `line 1` to `line N`, with these in the place of some. */
export function numbered(count: number, changed: Record<number, string> = {}): string {
  return Array.from({ length: count }, (_, index) => `${changed[index + 1] ?? `line ${index + 1}`}\n`).join(
    "",
  );
}

/** A shell command that stands in for an editor. The file is `$1`. */
export function anEditor(script: string): string {
  const file = path.join(tempDir(), "editor");
  fs.writeFileSync(file, script);
  return `sh ${file}`;
}

async function aDaemon() {
  const home = path.join(tempDir(), "home");
  let daemon = await startDaemon({ home, version: "test" });
  onTestFinished(() => daemon.stop("the test is over"));
  const connect = async () => {
    const client = await DaemonClient.connect({ home });
    onTestFinished(() => client.close());
    return client;
  };
  return {
    connect,
    stop: () => daemon.stop("the test stops it"),
    start: async () => void (daemon = await startDaemon({ home, version: "test" })),
  };
}

async function aThread(repoRoot: string, opening: () => Promise<object>) {
  const daemon = await aDaemon();
  const client = await daemon.connect();
  const submit = async (addressedAnnotationIds: string[] = []) => {
    const params = { workspace: { repoRoot, branch: "main" }, ...(await opening()), addressedAnnotationIds };
    return (await client.call("session.open", { ...params, view: "summary" })).id;
  };
  const id = await submit();
  const thread = () => client.call("session.get", { id, view: "discussion" });
  return {
    daemon,
    submit,
    thread,
    call: (method, params = {}) => client.call(method, { id, ...params }),
    annotations: async () => (await thread()).annotations,
    feedback: async () => (await thread()).message?.body,
    open: async (options?: ScreenOptions) => aScreen(await daemon.connect(), id, options),
  };
}

/** `edit` is the files to write over the committed ones, or a script. */
export async function aDiff(committed: Record<string, string>, edit: Record<string, string> | string) {
  const repo = aRepo(committed);
  if (typeof edit === "string") repo.sh(edit);
  else repo.write(edit);
  const spec = { staged: false, base: false, paths: [] };
  const review = await aThread(repo.dir, async () => {
    const { patch, oldFiles } = await captureDiff(repo.dir, spec);
    return {
      artifact: { type: "diff", content: patch, oldFiles },
      source: { kind: "git", repoRoot: repo.dir, spec },
    };
  });
  const revise = (files: Record<string, string>, addressed?: string[]) => {
    repo.write(files);
    return review.submit(addressed);
  };
  return { ...review, repo, revise };
}

export async function aDocument(content: string, type = "plan") {
  const dir = tempDir();
  const source = type === "diff" ? { kind: "stdin" } : { kind: "file", path: path.join(dir, type) };
  const review = await aThread(dir, async () => ({ artifact: { type, content }, source }));
  const revise = (next: string, addressed?: string[]) => {
    content = next;
    return review.submit(addressed);
  };
  return { ...review, revise };
}

async function aScreen(
  client: DaemonClient,
  id: string,
  { cols = 100, rows = 30, ...options }: ScreenOptions = {},
) {
  const terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  const keyboard = new PassThrough();
  const display = Object.assign(
    new Writable({ write: (bytes, _, done) => terminal.write(bytes, () => done()) }),
    { columns: cols, rows },
  );
  terminal.parser.registerOscHandler(
    11,
    () => !options.background || keyboard.write(`\x1b]11;${options.background}\x1b\\`),
  );
  const env = { HOME: tempDir(), ...options.env };
  if (options.config)
    fs.writeFileSync((env.CUELOOP_CONFIG = path.join(env.HOME, "config.toml")), options.config);

  const exited = showReview(client, id, { device: { keyboard, display, env } });
  onTestFinished(async () => {
    keyboard.write(KEY.ctrlC);
    await exited.catch(() => {});
  });
  const line = (row: number) => terminal.buffer.active.getLine(row);
  const lines = () =>
    Array.from(
      { length: terminal.rows },
      (_, row) => line(row)?.translateToString(true, 0, terminal.cols) ?? "",
    );
  const text = () => lines().join("\n");
  /** Where this first shows, on a row whose characters before it are one cell each. */
  const find = (wanted: string) => {
    const row = lines().findIndex((each) => each.includes(wanted));
    expect(row, `"${wanted}" is not on this screen:\n${text()}`).not.toBe(-1);
    return { row, col: lines()[row].indexOf(wanted) };
  };
  const mouse = (button: number, { row, col }) =>
    void keyboard.write(`\x1b[<${button};${col + 1};${row + 1}M`);
  const screen = {
    exited,
    terminal,
    lines,
    text,
    find,
    type: (keys: string) => void keyboard.write(keys),
    shows: (expected: string | RegExp) => expect.poll(text).toMatch(expected),
    hides: (expected: string | RegExp) => expect.poll(text).not.toMatch(expected),
    click: (wanted: string) => mouse(0, find(wanted)),
    dragTo: (wanted: string) => mouse(32, find(wanted)),
    wheelDown: () => mouse(65, { row: 5, col: 40 }),
    looksOf(wanted: string) {
      const { row, col } = find(wanted);
      const cell = line(row).getCell(col);
      const [bold, underline, struck] = [cell.isBold(), cell.isUnderline(), cell.isStrikethrough()].map(
        Boolean,
      );
      return { fg: cell.getFgColor(), bg: cell.getBgColor(), bold, underline, struck };
    },
    resize(newCols: number, newRows: number) {
      terminal.resize(newCols, newRows);
      Object.assign(display, { columns: newCols, rows: newRows }).emit("resize");
    },
  };
  await Promise.race([screen.shows("└"), exited]);
  return screen;
}
