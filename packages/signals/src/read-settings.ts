/** Reads one of an agent's settings files, which is TOML or JSON with comments. */
import fs from "node:fs/promises";

/** Resolves to undefined for a file that the agent could not use. */
export async function readAgentSettings(file: string): Promise<unknown> {
  try {
    // Reading a pipe would never end.
    if (!(await fs.stat(file)).isFile()) return undefined;
    const text = (await fs.readFile(file, "utf8")).replace(/^\uFEFF/, "");
    const { parse } = file.endsWith(".toml") ? await import("smol-toml") : await import("jsonc-parser");
    return parse(text);
  } catch {
    // The file is missing, unreadable or not valid, so the agent gets nothing from it either.
    return undefined;
  }
}
