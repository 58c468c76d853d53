/** What a shell's script is told at a Tab. */
import { printableLine } from "@cueloop/schema";
import { cueloop } from "../../commands.ts";
import { placeOf } from "./place.ts";
import type { Shell } from "./scripts.ts";

const ID_KINDS = ["REVIEW", "PANE", "CONVERSATION"] as const;

/** The last of `given` is the word at the cursor, which may be empty. */
export async function answer(shell: Shell, given: string[]): Promise<string> {
  const words = shell === "bash" ? rejoined(given) : given;
  const place = await placeOf(cueloop, words.slice(0, -1), words.at(-1) ?? "");
  const { typed, placeholder = "" } = place;
  // An id stands for a command, and for the FILE of an opener, only once it is begun.
  const isThread = typed.startsWith("ses_") && (words.length === 1 || placeholder.includes("REVIEW"));
  if (!isThread && /FILE|PATH/.test(placeholder)) return "files";
  if (placeholder === "FOLDER") return "folders";

  // For other commands, such as setup, AGENT is a kind and not an id.
  const kinds = words[0] === "agents" ? (["AGENT"] as const) : ID_KINDS;
  const kind = isThread ? "REVIEW" : kinds.find((name) => placeholder.includes(name));
  const ids = kind ? await (await import("./ids.ts")).idsOf(kind, place) : [];
  const lines = [...place.candidates, ...ids]
    .filter(([word]) => word.startsWith(typed))
    .map(([word, about]) => (about ? `${word}\t${printableLine(about)}` : word));
  return ["words", ...lines].join("\n");
}

/** bash cuts `--role=agent` into three words. */
function rejoined(words: string[]): string[] {
  return words.reduce<string[]>((whole, word) => {
    const previous = whole.at(-1) ?? "";
    const isPart = word === "=" ? /^--[\w-]+$/.test(previous) : /^--[\w-]+=$/.test(previous);
    return isPart ? [...whole.slice(0, -1), previous + word] : [...whole, word];
  }, []);
}
