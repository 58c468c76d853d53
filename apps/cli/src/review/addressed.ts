export const ADDRESSED_FLAG = {
  addressed: { value: "IDS", help: "comments that this revision addresses, with commas between" },
} as const;

export function addressedIds({ addressed = "" }: { addressed?: string }): string[] {
  return addressed.split(",").flatMap((id) => id.trim() || []);
}
