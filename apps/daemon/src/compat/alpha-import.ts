/** Takes in the Threads that the alpha daemon left in this home, once. Its files are only read. */
import fs from "node:fs";
import path from "node:path";
import type { Method } from "@cueloop/protocol";
import type { Context, ThreadRecord } from "@cueloop/review";
import { adoptThread, queueDeliveries } from "@cueloop/review/internal";
import { BindingSchema, DeliverySchema, errorMessage, type Thread } from "@cueloop/schema";
import { ForeignThreadSchema } from "@cueloop/schema/internal";
import type { Store } from "@cueloop/store";
import * as v from "valibot";
import { RECORD_FORMATS } from "../formats.ts";
import type { Handlers } from "../handler.ts";
import type { Log } from "../log.ts";
import type { ThreadService } from "../threads/thread-service.ts";

const FOLDERS = ["threads", "sessions"];
/** These read no Thread, and a client needs them to connect. */
const ANSWERED_AT_ONCE = new Set<string>([
  "daemon.ping",
  "daemon.hello",
  "daemon.shutdown",
  "events.subscribe",
] satisfies Method[]);
const json = <T>(schema: v.GenericSchema<unknown, T>) => v.pipe(v.string(), v.parseJson(), schema);
/** A damaged row is left out, and the others are kept. */
const rows = <T>(schema: v.GenericSchema<unknown, T>) =>
  v.fallback(
    v.pipe(
      v.array(v.unknown()),
      v.transform((all) =>
        all.flatMap((row) => {
          const parsed = v.safeParse(schema, row);
          return parsed.success ? [parsed.output] : [];
        }),
      ),
    ),
    [],
  );

/** Early alphas had no `message`. */
const AlphaThreadSchema = json(
  v.object({
    ...ForeignThreadSchema.entries,
    message: v.optional(ForeignThreadSchema.entries.message, null),
  }),
);
const HarnessStateSchema = json(
  v.object({ bindings: rows(BindingSchema), deliveries: rows(DeliverySchema) }),
);
type HarnessState = v.InferOutput<typeof HarnessStateSchema>;

/**
 * Starts the import, if there is one to make. Until it is over, clients can connect and their other calls wait.
 * An import that was cut short carries on at the next start.
 */
export function withAlphaImport(
  handlers: Handlers,
  home: string,
  store: Store,
  threads: ThreadService,
  log: Log,
): Handlers {
  const folders = FOLDERS.map((name) => path.join(home, name)).filter((folder) => fs.existsSync(folder));
  if (folders.length === 0) return handlers;
  const marks = store.records("imports", {
    format: RECORD_FORMATS.imports,
    schema: v.object({ at: v.string() }),
  });
  if (marks.ids().includes("alpha")) return handlers;

  let running: Promise<unknown> | undefined = importAll(home, folders, threads, log)
    .then(() => marks.put("alpha", { at: new Date().toISOString() }))
    .catch((error: unknown) =>
      log(`the import of the alpha's reviews will go on at the next start: ${errorMessage(error)}`),
    )
    .finally(() => (running = undefined));
  const waiting = Object.entries(handlers)
    .filter(([method]) => !ANSWERED_AT_ONCE.has(method))
    .map(([method, handler]) => {
      const run = handler as (...args: unknown[]) => unknown;
      return [
        method,
        (...args: unknown[]) => (running ? running.then(() => run(...args)) : run(...args)),
      ] as const;
    });
  return { ...handlers, ...Object.fromEntries(waiting) };
}

async function importAll(home: string, folders: string[], threads: ThreadService, log: Log): Promise<void> {
  const read = (file: string) => fs.promises.readFile(file, "utf8").catch(() => undefined);
  const stateFile = path.join(home, "harness-state.json");
  const stateText = await read(stateFile);
  const state = v.safeParse(HarnessStateSchema, stateText);
  if (!state.success && stateText !== undefined) log(`${stateFile} is damaged, so no binding is imported`);

  let count = 0;
  for (const folder of folders) {
    const names = await fs.promises.readdir(folder, { recursive: true }).catch(() => []);
    for (const name of names.filter((each) => /\.jsonl?$/.test(each)).sort()) {
      const file = path.join(folder, name);
      const thread = lastValid((await read(file)) ?? "", name.endsWith(".jsonl"));
      if (!thread) log(`${file} holds no review that can be read, and is left out`);
      if (!thread || threads.isStored(thread.id)) continue;
      threads.change(undefined, (context) => {
        const record = adoptThread(thread, undefined, context);
        return state.success ? withBindings(record, state.output, context) : record;
      });
      count++;
    }
  }
  log(`imported ${count} reviews of the alpha daemon`);
}

function lastValid(text: string, isLines: boolean): Thread | undefined {
  for (const line of isLines ? text.split("\n").reverse() : [text]) {
    const parsed = v.safeParse(AlphaThreadSchema, line);
    if (parsed.success) return parsed.output;
  }
  return undefined;
}

function withBindings(record: ThreadRecord, state: HarnessState, context: Context): ThreadRecord {
  const bindings = state.bindings.filter(({ threadId }) => threadId === record.id);
  const deliveries = state.deliveries.filter(
    ({ bindingId, messageId }) =>
      bindings.some(({ id }) => id === bindingId) && record.messages.some(({ id }) => id === messageId),
  );
  const messages = record.messages.map((message) => {
    const arrived = deliveries.find(
      ({ messageId, status }) => messageId === message.id && status === "acknowledged",
    );
    return arrived ? { ...message, deliveredAt: arrived.acknowledgedAt ?? arrived.createdAt } : message;
  });
  return queueDeliveries({ ...record, bindings, deliveries, messages }, context);
}
