/** Binds a Thread that has just been opened or revised to the agent that the request names. */
import { agentEnvironment } from "@cueloop/config/internal";
import type { ParsedParams } from "@cueloop/protocol/internal";
import { currentMessage, type ThreadRecord, toSummary } from "@cueloop/review/internal";
import type { Binding } from "@cueloop/schema";
import type { Call, Handlers } from "../handler.ts";
import type { ThreadService } from "../threads/thread-service.ts";

type Request = Pick<ParsedParams<"session.openSource">, "bindTo" | "env">;

export type BindingHandlers = Pick<
  Handlers,
  "harness.bind" | "harness.bindCaller" | "harness.bindPane" | "pane.get"
>;

export class Binder {
  readonly #threads: ThreadService;
  readonly #handlers: BindingHandlers;

  constructor(threads: ThreadService, handlers: BindingHandlers) {
    this.#threads = threads;
    this.#handlers = handlers;
  }

  /** Throws when the Pane that is named has no agent, so that no Thread is opened for it. */
  async check(bindTo: Request["bindTo"], call: Call): Promise<void> {
    if (bindTo?.type === "pane")
      await this.#handlers["pane.get"]({ tmuxSocket: bindTo.tmuxSocket, id: bindTo.paneId }, call);
  }

  /** Resolves to null when the Thread was not bound. */
  async bind(
    record: ThreadRecord,
    { bindTo, env }: Request,
    { method, caller }: Call,
  ): Promise<Binding | null> {
    if (!bindTo || this.#isExcepted(record, bindTo.unless)) return null;
    // The request's key belongs to the change that stored the text. Binding twice does no harm.
    const call = { method, caller };
    const common = { threadId: record.id, env: env && agentEnvironment(env) };
    switch (bindTo.type) {
      case "caller":
        return this.#handlers["harness.bindCaller"](
          { ...common, pid: bindTo.pid, tmuxSocket: bindTo.tmuxSocket },
          call,
        );
      case "pane":
        return this.#handlers["harness.bindPane"](
          { ...common, tmuxSocket: bindTo.tmuxSocket, paneId: bindTo.paneId },
          call,
        );
      case "session":
        return this.#handlers["harness.bind"](
          { threadId: record.id, harness: bindTo.harness, harnessSessionId: bindTo.harnessSessionId },
          call,
        );
    }
  }

  #isExcepted(record: ThreadRecord, unless: "resolved" | "delivering" | undefined): boolean {
    if (unless !== "delivering") return unless === "resolved" && currentMessage(record) !== undefined;
    const { hold } = this.#threads.live(toSummary(record));
    return hold !== undefined && hold.reason !== "gone";
  }
}
