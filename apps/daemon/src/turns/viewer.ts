/** Shows an agent's terminal to one connection, and passes that connection's keys on. */
import type { DrivenAgent, Attachment } from "@cueloop/driver/internal";

/** A viewer that falls this far behind is sent the current screen instead of the output that it missed. */
const MAX_UNREAD_CHARS = 4_000_000;
const CLEAR = "\x1b[0m\x1b[H\x1b[2J";

interface Size {
  cols: number;
  rows: number;
}

export class Viewer {
  readonly #agent: DrivenAgent;
  #size: Size;
  #attachment: Attachment;
  #unread = "";
  #isBehind = false;
  #ended = false;
  #readers: (() => void)[] = [];

  constructor(agent: DrivenAgent, size: Size) {
    this.#agent = agent;
    this.#size = size;
    this.#attachment = this.#attach();
    void agent.exited.then(() => this.leave());
  }

  async read(): Promise<{ data: string; ended: boolean }> {
    if (this.#isBehind && !this.#ended) {
      const old = this.#attachment;
      this.#isBehind = false;
      this.#unread = CLEAR;
      this.#attachment = this.#attach();
      old.detach();
    }
    if (this.#unread === "" && !this.#ended) await new Promise<void>((wake) => this.#readers.push(wake));
    const data = this.#unread;
    this.#unread = "";
    return { data, ended: this.#ended };
  }

  write(data: string): object {
    this.#attachment.write(data);
    return {};
  }

  resize(size: Size): object {
    this.#size = size;
    this.#attachment.resize(size.cols, size.rows);
    return {};
  }

  leave(): void {
    this.#ended = true;
    this.#attachment.detach();
    this.#wake();
  }

  #attach(): Attachment {
    return this.#agent.attach(this.#size, (data) => {
      this.#isBehind ||= this.#unread.length > MAX_UNREAD_CHARS;
      if (!this.#isBehind) this.#unread += data;
      this.#wake();
    });
  }

  #wake(): void {
    for (const wake of this.#readers.splice(0)) wake();
  }
}
