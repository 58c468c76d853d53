/** What an agent is doing, from its own word where it gives one and from its screen where it does not. */
import { readAgent, type Reading } from "@cueloop/agents";
import type { DrivenProfile } from "../plan/launch.ts";
import type { Status } from "./screen.ts";

export type Showing = "busy" | "dialog" | "at-prompt" | "unreadable";

/** An agent at work keeps drawing. One that has been still for this long may have a dialog that it did not report. */
const STILL_MS = 3000;

export class StateReader {
  /** From OSC 7501 or a plugin. */
  status: Status | undefined;
  title = "";
  /** How often it has gone to work. A turn can begin and end between two looks. */
  starts = 0;
  readonly #profile: DrivenProfile | undefined;
  readonly #capture: () => string;
  #titled: "working" | "ready" | undefined;
  #reading: Reading | undefined;

  constructor(profile: DrivenProfile | undefined, capture: () => string) {
    this.#profile = profile;
    this.#capture = capture;
  }

  onStatus(status: Status): void {
    if (status.state === "working" && this.status?.state !== "working") this.starts++;
    this.status = status;
  }

  onTitle(title: string): void {
    const patterns = this.#profile?.run.title;
    const titled = (["working", "ready"] as const).find(
      (state) => patterns && RegExp(patterns[state], "iu").test(title),
    );
    if (titled === "working" && this.#titled !== "working") this.starts++;
    [this.title, this.#titled] = [title, titled];
  }

  onDrawn(): void {
    this.#reading = undefined;
  }

  get reading(): Reading {
    const profile = this.#profile;
    // Whatever its binary is called, it is known to be this agent.
    const profiles = profile ? [{ ...profile, identity: { ...profile.identity, commands: ["driven"] } }] : [];
    return (this.#reading ??= readAgent(
      { screen: this.#capture(), title: this.title, argv: ["driven"] },
      { profiles },
    ));
  }

  /** It has said, and not only drawn, that it is not at work. */
  get saysDone(): boolean {
    if (this.status) return this.status.state !== "working" && this.status.state !== "blocked";
    return this.#titled === "ready" && this.reading.state !== "needs-input";
  }

  /** Of a dialog that is showing: it is of a known kind. */
  get knowsDialog(): boolean {
    return ![undefined, "other"].includes(this.reading.reason);
  }

  showing(stillMs: number): Showing {
    const said = this.status?.state;
    if (said === "blocked") return "dialog";
    if (said === "working" && stillMs < STILL_MS) return "busy";
    const { state, composer } = this.reading;
    if (state === "needs-input") return "dialog";
    if (said ? said === "working" : this.#titled === "working" || state === "running") return "busy";
    return composer.type === "absent" ? "unreadable" : "at-prompt";
  }
}
