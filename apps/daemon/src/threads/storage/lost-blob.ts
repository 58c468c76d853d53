/** The hint asks for a restart because a restored Thread is listed again only after one. */
export const lostBlobHint = (threadId: string): string =>
  `Restore that file from a backup and run: cueloop daemon restart, or give the review up with: cueloop session delete ${threadId}`;
