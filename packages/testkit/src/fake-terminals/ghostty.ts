/**
 * An `osascript` that reaches a made-up Ghostty 1.3.1. It knows a few statements of Ghostty's dictionary, takes any
 * other for a syntax error, and fails with the real error numbers.
 */
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:net";
import { onTestFinished } from "vitest";
import { tempDir } from "../temp-dir.ts";

interface Terminal {
  id: string;
  madeAs: "tab" | "pane" | "window";
  /** A new terminal has no shell until its name has been asked for this many times. */
  looksUntilShell: number;
  pasted: string;
  /** The lines that Enter was pressed on. */
  entered: string[];
}

export interface FakeGhostty {
  /** The environment of a program in Ghostty, with the fake first on its PATH. */
  env: Record<string, string>;
  version: string;
  /** As with Apple's /bin/bash, which gets no shell integration. */
  shellSetsNoTitle?: boolean;
  terminals: Terminal[];
  focused?: string;
  /** The application that has the keyboard. Ghostty takes it whenever it opens or focuses a terminal. */
  frontApplication: string;
  /** The title and body of each desktop notification. */
  notifications: string[][];
  /** Every statement that starts so fails with this error number. */
  fault?: { statement: string; number: number };
  /** Opens a tab as the person would. */
  openTab(): Terminal;
  /** Called as a script opens a terminal. */
  onOpen?: (terminal: Terminal) => void;
}

const GHOSTTY = "Macintosh HD:Applications:Ghostty.app:";
const FRAME = /^on run argv\ntell application "Ghostty"\n([^]*)\nend tell\nend run$/;
const TERMINAL = /\(terminal id \(item (\d) of argv\)\)|\(focused terminal of selected tab of front window\)/;

const client = (socketPath: string) => `#!${process.execPath}
const socket = require("node:net").connect(${JSON.stringify(socketPath)});
socket.end(JSON.stringify(process.argv.slice(2)));
require("node:stream/consumers").json(socket).then(({ said, error }) => {
  if (error) console.error(error), (process.exitCode = 1);
  else console.log(said);
});
`;

function fail(number: number, text: string): never {
  throw new Error(`0:1: execution error: Ghostty got an error: ${text} (${number})`);
}

export async function aFakeGhostty(): Promise<FakeGhostty> {
  const dir = tempDir();
  function add(madeAs: Terminal["madeAs"]): Terminal {
    const terminal = { id: randomUUID().toUpperCase(), madeAs, looksUntilShell: 1, pasted: "", entered: [] };
    ghostty.terminals.push(terminal);
    return terminal;
  }
  const ghostty: FakeGhostty = {
    env: { TERM_PROGRAM: "ghostty", PATH: `${dir}:${process.env.PATH}` },
    version: "1.3.1",
    terminals: [],
    frontApplication: GHOSTTY,
    notifications: [],
    openTab: () => add("tab"),
  };
  ghostty.focused = add("window").id;

  function focus({ id }: Terminal): void {
    ghostty.focused = id;
    ghostty.frontApplication = GHOSTTY;
  }

  function run([flag, script = "", ...argv]: string[]): string {
    if (argv[1]?.startsWith("display notification")) {
      ghostty.notifications.push(argv.slice(argv.indexOf("--") + 1));
      return "";
    }
    const body = flag === "-e" && !argv[0]?.startsWith("-") && FRAME.exec(script)?.[1];
    if (!body) throw new Error("usage: osascript [-e script] [argument …]");
    let made: Terminal | undefined;
    function open(madeAs: Terminal["madeAs"]): void {
      made = add(madeAs);
      focus(made);
      ghostty.onOpen?.(made);
    }
    const opened = (madeAs: Terminal["madeAs"]) =>
      made?.madeAs === madeAs ? made.id : fail(-2753, "No made.");

    function carryOut(statement: string): string | void {
      if (statement === "get version") return ghostty.version;
      const { fault, terminals } = ghostty;
      if (fault && statement.startsWith(fault.statement)) fail(fault.number, "It was made to fail.");
      const [named, item] = TERMINAL.exec(statement) ?? [];
      const inFront = terminals.find(({ id }) => id === ghostty.focused) ?? terminals[0];
      const target = item ? terminals.find(({ id }) => id === argv[Number(item) - 1]) : inFront;
      if (named && !target) fail(-1728, "Can’t get terminal.");
      const terminal = target as Terminal;
      const ready = () =>
        terminal.looksUntilShell > 0 ? fail(-10000, "Terminal surface model is not available.") : terminal;
      const form = statement.replace(TERMINAL, "T");
      const forms: Record<string, () => unknown> = {
        "get id of every terminal": () => terminals.map(({ id }) => id).join(", "),
        'perform action "new_tab" on T': () => (open("tab"), "true"),
        "set made to new window": () => open("window"),
        "set made to split T direction right": () => open("pane"),
        "get id of made": () => opened("pane"),
        "get id of focused terminal of selected tab of made": () => opened("window"),
        "get name of T": () => (terminal.looksUntilShell-- > 0 || ghostty.shellSetsNoTitle ? "👻" : "~"),
        "input text (item 2 of argv) to T": () =>
          void (ready().pasted += argv[1] ?? fail(-1728, "No item 2.")),
        'send key "enter" to T': () => void (ready().entered.push(terminal.pasted), (terminal.pasted = "")),
        "get id of T": () => terminal.id,
        "get (path to frontmost application as text)": () => ghostty.frontApplication,
        "activate application (item 1 of argv)": () => void (ghostty.frontApplication = argv[0] ?? ""),
        "focus T": () => focus(terminal),
        "close T": () => void terminals.splice(terminals.indexOf(terminal), 1),
      };
      const known = ghostty.version.startsWith("1.2") ? undefined : forms[form];
      if (!known) throw new Error(`0:1: syntax error: Expected end of line in “${form}”. (-2741)`);
      return known() as string | void;
    }
    return body.split("\n").map(carryOut).at(-1) ?? "";
  }

  const server = createServer({ allowHalfOpen: true }, (socket) => {
    let received = "";
    socket.setEncoding("utf8").on("error", () => {});
    socket.on("data", (text: string) => (received += text));
    socket.on("end", () => {
      try {
        socket.end(JSON.stringify({ said: run(JSON.parse(received) as string[]) }));
      } catch (error) {
        socket.end(JSON.stringify({ error: (error as Error).message }));
      }
    });
  });
  await once(server.listen(`${dir}/ghostty.sock`), "listening");
  onTestFinished(() => void server.close());
  fs.writeFileSync(`${dir}/osascript`, client(`${dir}/ghostty.sock`), { mode: 0o755 });
  return ghostty;
}
