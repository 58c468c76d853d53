/** What the `session` verbs share. */
import type { DaemonClient } from "@cueloop/client";
import type { Method, Params } from "@cueloop/protocol";
import { ROLES } from "@cueloop/protocol/internal";
import { oneOf, type Values } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { printJson } from "../../output.ts";

export const ROLE_FLAGS = {
  role: { value: "ROLE", help: "connect as owner (the default), collaborator or agent" },
  author: { value: "ID", help: "who is writing" },
} as const;

export const READ_FLAGS = {
  view: { value: "VIEW", help: "full (the default), discussion (no artifact) or summary" },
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
  return withDaemon(use, { role: oneOf("role", flags.role, ROLES), author: flags.author });
}

type CallFlags = Values<typeof CHANGE_FLAGS>;

export function callMethod<M extends Method>(flags: CallFlags, method: M, params: Params<M>) {
  const view = oneOf("view", flags.view, ["full", "discussion", "summary"]);
  return connectAs(flags, (client) =>
    client.call(method, { ...params, view }, { requestKey: flags["request-key"] }),
  );
}

export async function printCall<M extends Method>(
  flags: CallFlags,
  method: M,
  params: Params<M>,
): Promise<void> {
  printJson(await callMethod(flags, method, params));
}
