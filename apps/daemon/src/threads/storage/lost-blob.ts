/** The restart is what lists a restored Thread again. */
export const lostBlobHint = (threadId: string): string =>
  `Restore that file from a backup and run: cueloop daemon restart, or give the Thread up with: cueloop session delete ${threadId}`;
