/** What the `session` verbs share. */
import type { DaemonClient } from "@cueloop/client";
import type { Method, Params } from "@cueloop/protocol";
import { ROLES } from "@cueloop/protocol/internal";
import { CueloopError, errorCode, errorMessage, type ViewName } from "@cueloop/schema";
import { shellWord } from "@cueloop/schema/internal";
import type { Values } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { printJson } from "../../io/output.ts";
import { threadIdOf } from "../../review/thread-name.ts";

export const JSON_FLAG = { json: { help: "changes nothing: it is always JSON" } } as const;

export const ROLE_FLAGS = {
  role: { value: "ROLE", choices: ROLES, help: "who to connect as; owner by default" },
  author: { value: "ID", help: "who is writing" },
  ...JSON_FLAG,
} as const;

export const READ_FLAGS = {
  view: {
    value: "VIEW",
    choices: ["full", "discussion", "summary"],
    help: "how much of a review to print; full by default",
  },
  ...ROLE_FLAGS,
} as const;

export const CHANGE_FLAGS = {
  "request-key": { value: "KEY", help: "running it again with this key changes nothing more" },
  ...READ_FLAGS,
} as const;

export function connectAs<T>(
  flags: Values<typeof ROLE_FLAGS>,
  use: (client: DaemonClient) => Promise<T>,
): Promise<T> {
  return withDaemon(use, { role: flags.role, author: flags.author });
}

type CallFlags = Values<typeof CHANGE_FLAGS>;

/** The `id` or `threadId` among the params is as it was typed, and so may be any name of a Thread. */
export function callMethod<M extends Method>(flags: CallFlags, method: M, params: Params<M>) {
  return connectAs(flags, async (client) => {
    const { id, threadId } = params as { id?: string; threadId?: string };
    const name = id ?? threadId;
    // A few words of a title are too loose a name for what cannot be undone.
    const words = method !== "session.delete";
    const named = name !== undefined && {
      [id === undefined ? "threadId" : "id"]: await threadIdOf(client, name, { words }),
    };
    const requestKey =
      flags["request-key"] ?? `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
    return client
      .call(method, { ...params, ...named, view: flags.view }, { requestKey })
      .catch((error: unknown) => {
        if (errorCode(error) !== "unconfirmed") throw error;
        const hint = `To try again, with no risk of doing it twice, add: --request-key ${shellWord(requestKey)}`;
        throw new CueloopError("unconfirmed", errorMessage(error), { hint });
      });
  });
}

export function getThread<V extends ViewName>(flags: Values<typeof ROLE_FLAGS>, name: string, view: V) {
  return connectAs(flags, async (client) =>
    client.call("session.get", { id: await threadIdOf(client, name), view }),
  );
}

export async function printCall<M extends Method>(
  flags: CallFlags,
  method: M,
  params: Params<M>,
): Promise<void> {
  printJson(await callMethod(flags, method, params));
}
