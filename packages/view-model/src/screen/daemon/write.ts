/** The calls for an undo, a redo or an apply. Each is first run dry, and then writes exactly what that showed. */
import type { WriteResult } from "@cueloop/protocol/internal";
import { errorCode } from "@cueloop/schema";
import type { ScreenClient } from "./client.ts";

export type WriteRequest =
  | { kind: "undo"; agent: string; tmuxSocket?: string; turn?: number; withShared?: boolean }
  | { kind: "redo"; agent: string; tmuxSocket?: string }
  | { kind: "apply"; id: string; undo?: boolean };

/** A call that takes a snapshot of a large work tree can take longer than an ordinary one may. */
export const SNAPSHOT_CALL_MS = 300_000;

type Options = { dryRun: true } | { expect: string; tell: boolean };

export function callWrite(
  client: ScreenClient,
  request: WriteRequest,
  options: Options,
): Promise<WriteResult> {
  const limit = { timeoutMs: SNAPSHOT_CALL_MS };
  if (request.kind === "apply")
    return client.call("session.apply", { id: request.id, undo: request.undo, ...options }, limit);
  const { kind, ...params } = request;
  return client.call(`agent.${kind}`, { ...params, ...options }, limit);
}

/** The daemon refuses to undo a turn whose changes are all shared. That is shown as an empty plan, from which `s` leads on. */
export async function dryRun(client: ScreenClient, request: WriteRequest): Promise<WriteResult> {
  try {
    return await callWrite(client, request, { dryRun: true });
  } catch (error) {
    if (request.kind !== "undo" || request.withShared || errorCode(error) !== "invalid_state") throw error;
    const shared = await callWrite(client, { ...request, withShared: true }, { dryRun: true }).catch(
      () => undefined,
    );
    if (!shared) throw error;
    return { ...shared, planId: "", patch: "", files: [], sharedLeft: shared.files.map(({ path }) => path) };
  }
}

/** Says whether the person can choose to take back the changes that may be somebody else's. */
export function offersShared({ request, plan }: { request: WriteRequest; plan: WriteResult }): boolean {
  return request.kind === "undo" && (request.withShared === true || plan.sharedLeft.length > 0);
}
