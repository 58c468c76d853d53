/** What an agent writes down as it goes: which conversation it is in, and what is said there. */
import fs from "node:fs";
import path from "node:path";
import { type TranscriptEntry, parseSignal, parseTranscript, signalPath } from "@cueloop/agents";
import { ConversationIdSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import type { DrivenProfile } from "../plan/launch.ts";
import { Tail } from "../tail.ts";
import type { TerminalProcess } from "../terminal/terminal-process.ts";
import { findTranscript } from "../plan/transcript-files.ts";

const UUID_CHARS = 36;

export class ConversationReader {
  /** The conversation's id as the agent last gave it. A title may hold only its start. */
  name: string | undefined;
  readonly #terminal: TerminalProcess;
  readonly #profile: DrivenProfile;
  readonly #notes: Tail;
  #transcript: Tail | undefined;
  #heardFromHooks = false;
  #awaitsWrite = false;
  #unread: TranscriptEntry[] = [];

  constructor(terminal: TerminalProcess, profile: DrivenProfile) {
    [this.#terminal, this.#profile] = [terminal, profile];
    this.#notes = new Tail(path.join(terminal.folder, "notes.jsonl"), terminal.wake);
  }

  /** The whole id, once that is known. */
  get id(): string | undefined {
    const { name } = this;
    if (!name || this.#profile.run.id.from !== "title" || name.length === UUID_CHARS) return name;
    const file = this.#transcript?.file;
    return file?.slice(file.lastIndexOf(name)).slice(0, UUID_CHARS);
  }

  /** Whether a change to the transcript would be noticed without looking. */
  get isWatched(): boolean {
    return !this.#profile.transcript || (this.#transcript?.exists ?? false);
  }

  /** For an agent that says nothing of a resume, and takes prompts before it: it writes to the transcript as it does so. */
  get isReopening(): boolean {
    if (this.#awaitsWrite && this.#transcript?.read()) this.#awaitsWrite = false;
    return this.#awaitsWrite;
  }

  awaitReopening(): void {
    this.skip(true);
    this.#awaitsWrite = this.#transcript !== undefined;
  }

  rename(name: string | undefined, transcript?: string): void {
    if (name === this.name || (name !== undefined && !v.is(ConversationIdSchema, name))) return;
    this.name = name;
    this.#transcript?.close();
    this.#transcript = transcript === undefined ? undefined : new Tail(transcript, this.#terminal.wake);
  }

  /** Brings the name and the status up to date. */
  refresh(): void {
    const { notes, id } = this.#profile.run;
    for (const entry of notes ? parseTranscript(notes, this.#notes.read()) : []) {
      if (entry.type === "session") {
        this.#heardFromHooks = true;
        this.rename(entry.id, entry.transcript);
      } else if (entry.type === "status") this.#terminal.stateReader.onStatus(entry);
      else this.#unread.push(entry);
    }
    const titled =
      id.from === "title" ? RegExp(id.match, "iu").exec(this.#terminal.stateReader.title)?.[1] : undefined;
    const name = titled ?? (this.#heardFromHooks ? undefined : this.#nameInStatusFile());
    if (name) this.rename(name);
  }

  /** What is new. Notes are read first and given last, so that no note is ahead of the transcript's lines. */
  take(): TranscriptEntry[] {
    this.refresh();
    const format = this.#profile.transcript?.format;
    const lines = format ? parseTranscript(format, this.#openTranscript()?.read() ?? "") : [];
    return [...lines, ...this.#unread.splice(0)];
  }

  /** Passes over all that has been said. Only a conversation with a past has a transcript worth looking for. */
  skip(hasPast: boolean): void {
    this.refresh();
    this.#unread = [];
    (hasPast ? this.#openTranscript() : this.#transcript)?.skip();
  }

  close(): void {
    this.#notes.close();
    this.#transcript?.close();
  }

  #openTranscript(): Tail | undefined {
    const file = !this.#transcript && this.name && findTranscript(this.#terminal.launch, this.name);
    if (file) this.#transcript = new Tail(file, this.#terminal.wake);
    return this.#transcript;
  }

  /** For a user whose settings turn hooks off. */
  #nameInStatusFile(): string | undefined {
    const { pid, launch } = this.#terminal;
    const file = signalPath(this.#profile, { pid, env: launch.env, home: launch.env.HOME ?? "" });
    // One that a killed process left under the same pid is there before the agent has drawn anything.
    if (!file || !this.#terminal.stateReader.saysDone || !fs.existsSync(file)) return undefined;
    try {
      return parseSignal(this.#profile, fs.readFileSync(file, "utf8"), pid)?.sessionId;
    } catch {
      // It is removed as the agent exits.
      return undefined;
    }
  }
}
