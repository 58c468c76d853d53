/** One request to herdr's socket. Its command line is not used, since that cannot focus a pane by id. */
import { connect } from "node:net";
import { CueloopError, errorCode, errorMessage, printableLine } from "@cueloop/schema";
import { hasErrorCode, type ErrorCode } from "@cueloop/schema/internal";
import * as v from "valibot";

/** A healthy herdr answers in milliseconds. It answers `agent.prompt` before it presses Enter, 300 ms later. */
const TIMEOUT_MS = 5000;
/** herdr's own limit for a request. Its replies to these methods are far smaller. */
const MAX_LINE_BYTES = 2 ** 20;

const PaneSchema = v.object({
  pane_id: v.string(),
  terminal_id: v.string(),
  workspace_id: v.string(),
  tab_id: v.string(),
  agent_status: v.string(),
  agent: v.optional(v.string()),
});
export type HerdrPane = v.InferOutput<typeof PaneSchema>;

const OnePane = v.object({ pane: PaneSchema });
const Done = v.object({ type: v.string() });
const RESULTS = {
  "pane.get": OnePane,
  "pane.split": OnePane,
  "tab.create": v.object({ root_pane: PaneSchema }),
  "pane.process_info": v.object({
    process_info: v.object({
      foreground_processes: v.optional(v.array(v.object({ argv: v.optional(v.array(v.string())) }))),
    }),
  }),
  "pane.read": v.object({ read: v.object({ text: v.string() }) }),
  "pane.focus": Done,
  "pane.send_input": Done,
  "pane.close": Done,
  "agent.prompt": Done,
  "notification.show": v.object({ shown: v.boolean() }),
};
type Method = keyof typeof RESULTS;
type Result<M extends Method> = v.InferOutput<(typeof RESULTS)[M]>;

const ReplySchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    result: v.optional(v.unknown()),
    error: v.optional(v.object({ code: v.string(), message: v.string() })),
  }),
);

/**
 * A refusal is thrown with herdr's own code. Ours are `no_herdr_server`, `herdr_unreachable` and `too_large`, when
 * nothing was asked, and `herdr_no_answer`, when the request may have been carried out.
 */
export async function callHerdr<M extends Method>(
  socketPath: string,
  method: M,
  params: object,
): Promise<Result<M>> {
  const request = `${JSON.stringify({ id: `cueloop:${method}`, method, params })}\n`;
  if (Buffer.byteLength(request) > MAX_LINE_BYTES) {
    throw new CueloopError("too_large", "herdr takes at most 1 MiB at a time.", { hint: "Send less." });
  }
  const reply = v.safeParse(ReplySchema, await exchange(socketPath, request));
  const { error, result } = reply.success ? reply.output : {};
  // herdr has codes of its own. The catalogue lists those that cueloop looks for.
  if (error)
    throw new CueloopError(
      error.code as ErrorCode,
      printableLine(`herdr refused ${method}: ${error.message}`),
    );
  const parsed = v.safeParse(RESULTS[method], result);
  if (parsed.success) return parsed.output;
  throw noAnswer(`herdr's answer to ${method} was not understood.`);
}

/** Only `pane_not_found` means closed: after any other failure the pane may well be there. */
export async function unlessClosed<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (errorCode(error) === "pane_not_found") return undefined;
    throw error;
  }
}

export async function findPane(socketPath: string, paneId: string): Promise<HerdrPane | undefined> {
  return (await unlessClosed(callHerdr(socketPath, "pane.get", { pane_id: paneId })))?.pane;
}

function exchange(socketPath: string, request: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const socket = connect(socketPath).setEncoding("utf8");
    const timer = setTimeout(() => socket.destroy(new Error(`nothing came in ${TIMEOUT_MS} ms`)), TIMEOUT_MS);
    let asked = false;
    let received = "";
    socket.on("connect", () => {
      asked = true;
      socket.write(request);
    });
    socket.on("data", (text: string) => {
      received += text;
      if (text.includes("\n") || received.length > MAX_LINE_BYTES) socket.destroy();
    });
    socket.on("error", (cause) =>
      reject(asked ? noAnswer(`herdr did not answer: ${cause.message}.`) : unreachable(socketPath, cause)),
    );
    socket.on("close", () => {
      clearTimeout(timer);
      resolve(received.split("\n", 1)[0] ?? "");
    });
  });
}

function noAnswer(message: string): CueloopError {
  return new CueloopError("herdr_no_answer", message, {
    hint: "Check that `herdr pane list` works, and that herdr is 0.8.2 or later.",
  });
}

function unreachable(socketPath: string, cause: unknown): CueloopError {
  const place = printableLine(socketPath);
  return hasErrorCode(cause, "ENOENT", "ECONNREFUSED")
    ? new CueloopError("no_herdr_server", `No herdr server is running at ${place}.`, { cause })
    : new CueloopError("herdr_unreachable", `herdr at ${place} cannot be reached: ${errorMessage(cause)}`, {
        hint: "If this runs in a sandbox, allow it that socket.",
        cause,
      });
}
