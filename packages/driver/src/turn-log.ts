/**
 * Keeps every Turn by conversation id: `ID.json` says whose it is, `ID.jsonl` holds the prompts and results, and
 * `latest/` names each folder's last conversation. It takes no lock, so a Turn with no daemon can write here too.
 */
import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import {
  type Conversation,
  errorMessage,
  printableLine,
  type TurnEvent,
  type TurnResult,
} from "@cueloop/schema";
import { ConversationIdSchema } from "@cueloop/schema/internal";
import * as v from "valibot";

const FORMAT = 1;
const MAX_TITLE_CHARS = 80;

const PRUNE_EVERY_MS = 3_600_000;

const Saved = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    format: v.literal(FORMAT),
    id: ConversationIdSchema,
    agent: v.string(),
    cwd: v.string(),
    title: v.string(),
    updatedAt: v.string(),
  }),
);

export class TurnLog {
  readonly #folder: string;
  readonly #warn: (message: string) => void;

  /** A write that fails goes to `warn`, and never fails a Turn. */
  constructor(folder: string, warn: (message: string) => void = () => {}) {
    this.#folder = folder;
    this.#warn = warn;
  }

  /** @internal */
  static titleOf(prompt: string): string {
    const start = prompt.trimStart().slice(0, MAX_TITLE_CHARS);
    return printableLine(start.replace(/\s+/g, " ").toWellFormed().trim());
  }

  /**
   * Saves the id as soon as it is known. Like the transcript that it names, it is not synced: that would hold up every Turn.
   * @internal
   */
  begin({ sessionId: id, agent, cwd }: Extract<TurnEvent, { type: "session" }>, prompt: string): void {
    const updatedAt = new Date().toISOString();
    const saved = JSON.stringify({
      format: FORMAT,
      id,
      agent,
      cwd,
      title: TurnLog.titleOf(prompt),
      updatedAt,
    });
    this.#trying(() => {
      fs.mkdirSync(path.join(this.#folder, "latest"), { recursive: true, mode: 0o700 });
      replace(this.#latestFile(agent, cwd), saved);
      replace(path.join(this.#folder, `${id}.json`), saved);
    });
    this.#append(id, { type: "prompt", prompt });
  }

  /** @internal */
  end(result: TurnResult): void {
    if (result.sessionId !== null) this.#append(result.sessionId, { type: "result", ...result });
  }

  /** Deletes the conversations that have had no Turn for `keepMs`. It looks at most once an hour, and never throws. */
  async prune(keepMs: number): Promise<void> {
    const stamp = path.join(this.#folder, "pruned");
    const ageOf = (file: string) => Date.now() - (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    try {
      if (!fs.existsSync(this.#folder) || Math.abs(ageOf(stamp)) < PRUNE_EVERY_MS) return;
      fs.writeFileSync(stamp, `${FORMAT}\n`, { mode: 0o600 });
      for (const name of await fs.promises.readdir(this.#folder, { recursive: true })) {
        if (!/\.(jsonl?|new)$|^latest\//.test(name)) continue;
        const file = path.join(this.#folder, name);
        // Both calls are synchronous, so that no Turn can begin between the check and the deletion.
        if (ageOf(file) > keepMs) fs.rmSync(file, { force: true });
        await setImmediate();
      }
    } catch (error) {
      this.#warn(`The turn log could not be pruned: ${errorMessage(error)}`);
    }
  }

  find(id: string): Conversation | undefined {
    return v.is(ConversationIdSchema, id) ? read(path.join(this.#folder, `${id}.json`)) : undefined;
  }

  latest({ kind, cwd }: { kind: string; cwd: string }): string | undefined {
    return read(this.#latestFile(kind, cwd))?.id;
  }

  /** The newest first. */
  recent(count: number): Conversation[] {
    const names = fs.existsSync(this.#folder) ? fs.readdirSync(this.#folder) : [];
    return names
      .filter((name) => name.endsWith(".json"))
      .map((name) => path.join(this.#folder, name))
      .map((file) => ({ file, at: fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => b.at - a.at)
      .slice(0, count)
      .flatMap(({ file }) => read(file) ?? []);
  }

  #latestFile(agent: string, cwd: string): string {
    return path.join(this.#folder, "latest", createHash("sha256").update(`${agent}\0${cwd}`).digest("hex"));
  }

  #append(id: string, entry: object): void {
    const line = JSON.stringify({ format: FORMAT, at: new Date().toISOString(), ...entry });
    this.#trying(() =>
      fs.appendFileSync(path.join(this.#folder, `${id}.jsonl`), `${line}\n`, { mode: 0o600 }),
    );
  }

  #trying(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.#warn(`The turn could not be logged: ${errorMessage(error)}`);
    }
  }
}

function read(file: string): Conversation | undefined {
  let text: string;
  try {
    text = fs.readFileSync(file, "utf8");
  } catch {
    // The file was never written. A resume needs only the agent's own transcript, so nothing is lost.
    return undefined;
  }
  const parsed = v.safeParse(Saved, text);
  if (!parsed.success) return undefined;
  const { format: _format, ...saved } = parsed.output;
  return { ...saved, state: "inactive", pid: null };
}

function replace(file: string, text: string): void {
  const temporary = `${file}.${randomUUID()}.new`;
  try {
    fs.writeFileSync(temporary, `${text}\n`, { mode: 0o600 });
    fs.renameSync(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}
