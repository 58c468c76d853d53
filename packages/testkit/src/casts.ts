/** What real agents wrote to a PTY, from their start, in asciicast v2. */
import fs from "node:fs";

export interface Cast {
  name: string;
  /** The Profile's kind. */
  agent: string;
  cols: number;
  rows: number;
  /** `o` is output, `i` input (the terminal's answers too), and `m` a note of what the mock model did. */
  events: [seconds: number, type: "o" | "i" | "m", data: string][];
}

const DIR = new URL("../fixtures/casts/", import.meta.url);

export function recordedCasts(): Cast[] {
  return fs.readdirSync(DIR).map((file) => {
    const lines = fs.readFileSync(new URL(file, DIR), "utf8").trim().split("\n");
    const [{ title, width, height }, ...events] = lines.map((line) => JSON.parse(line));
    return {
      name: file.replace(/\.cast$/, ""),
      agent: title.split(" ")[0],
      cols: width,
      rows: height,
      events,
    };
  });
}
