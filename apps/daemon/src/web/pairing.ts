/** The codes of the pairing links, and the limit on wrong attempts. Both live in memory, so a restart cancels a link. */
import type { CloseCause } from "@cueloop/protocol/internal";
import { hashOf, newSecret } from "./secrets.ts";

/** A used or expired code is remembered among this many, so that its browser is told which it was. */
const MAX_CODES = 100;
const MAX_WRONG_ATTEMPTS = 10;
const ATTEMPT_WINDOW_MS = 60_000;

export class Pairing {
  readonly #codes = new Map<string, { expiresAt: number; isUsed: boolean }>();
  #wrongAt: number[] = [];

  issue(expiresAt: number): string {
    const code = newSecret();
    this.#codes.set(hashOf(code), { expiresAt, isUsed: false });
    for (const hash of [...this.#codes.keys()].slice(0, -MAX_CODES)) this.#codes.delete(hash);
    return code;
  }

  /** Uses up a code. Returns undefined if it was good, and otherwise why it is refused. */
  redeem(code: string, now: number): CloseCause | undefined {
    if (this.isLimited(now)) return "too-many-attempts";
    const issued = this.#codes.get(hashOf(code));
    if (!issued) this.noteWrongAttempt(now);
    if (issued?.isUsed) return "link-used";
    if (!issued || issued.expiresAt <= now) return "link-expired";
    issued.isUsed = true;
    return undefined;
  }

  cancelAll(): void {
    for (const issued of this.#codes.values()) issued.expiresAt = 0;
  }

  /** Every request comes from loopback, so all of them share one count. */
  noteWrongAttempt(now: number): void {
    this.#wrongAt = [...this.#wrongAt.slice(1 - MAX_WRONG_ATTEMPTS), now];
  }

  isLimited(now: number): boolean {
    return this.#wrongAt.filter((at) => now - at < ATTEMPT_WINDOW_MS).length >= MAX_WRONG_ATTEMPTS;
  }
}
