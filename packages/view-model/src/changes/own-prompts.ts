/** Recognises the prompts that cueloop itself types, whose first lines are ids that mean nothing to a person. */
const FEEDBACK = /^Review of ses_\w+ in cueloop: (.+) \(msg_[\da-f]+\)/m;
const MESSAGE_ID = /\bmsg_[\da-f]{16}\b/;
const CHECK_REPORT = /^Automatic check of ses_\w+ in cueloop: .+ \(chk_[\da-f]+\)/m;
const NOTE = /^Note from cueloop \(note_[\da-f]+\)/m;

export const isCheckReport = (prompt: string): boolean => CHECK_REPORT.test(prompt);

/** Returns a few words for cueloop's feedback or note, and undefined for any other prompt. */
export function describeOwnPrompt(prompt: string): string | undefined {
  const verdict = FEEDBACK.exec(prompt)?.[1];
  if (verdict !== undefined) return `your feedback: ${verdict}`;
  if (isCheckReport(prompt)) return "a failed check";
  if (MESSAGE_ID.test(prompt)) return "your feedback";
  return NOTE.test(prompt) ? "cueloop's note of what you changed" : undefined;
}
