/** The script that was run, as it was named. */
export const SCRIPT = process.argv[1] ?? "";

/** How to run this very program again. */
export const OWN_ARGV = [process.execPath, SCRIPT] as const;
