/** Queries, which the daemon's terminal has already answered, and writes to the clipboard. */
const QUERIES =
  /\x1b\[(?:[>=]?0?c|\??[56]n|\??\d+\$p)|\x1b\](?:\d+;(?:\d+;)?\?|52;[^\x07\x1b]*)(?:\x07|\x1b\\)/g;
/** A title would outlive the visit, and mark this terminal as the agent's. */
const TITLES = /\x1b\][012];[^\x07\x1b]*(?:\x07|\x1b\\)/g;
/** The start of a sequence whose end has yet to come. */
const UNFINISHED = /\x1b(?:\[[0-?]*[ -/]*|\][^\x07\x1b]*\x1b?)?$/;
const ALTERNATE_SCREEN = /\x1b\[\?1049[hl]/g;

/** Returns a function that removes those sequences from an agent's output, wherever its pieces are cut. */
export function outputFilter(): (data: string) => string {
  let held = "";
  return (data) => {
    const all = held + data;
    held = UNFINISHED.exec(all)?.[0] ?? "";
    const whole = all.slice(0, all.length - held.length);
    return whole.replace(QUERIES, "").replace(TITLES, "").replace(ALTERNATE_SCREEN, "\x1b[H\x1b[2J");
  };
}
