/** What the stand-in GitHub holds: one pull request, with its commits, reviews, comments and review threads. */
export interface PostedReview {
  event: string;
  body: string;
  commit_id?: string;
  comments: {
    path: string;
    line: number;
    side: string;
    start_line?: number;
    start_side?: string;
    body: string;
  }[];
}

export interface ReviewThread {
  id: string;
  path: string;
  /** Absent for a thread on a whole file. For an outdated thread, it is the line that it was written at. */
  line?: number;
  startLine?: number;
  side?: "LEFT" | "RIGHT";
  isResolved?: boolean;
  isOutdated?: boolean;
  diffHunk?: string;
  /** The number of the review that began it, counted from 1. */
  review?: number;
  /** An author of null is an account that has been deleted. */
  comments: { author: string | null; body: string; isPending?: boolean }[];
}

/** Each of these lasts until it is turned off. */
export interface Faults {
  /** Every connection is closed with no answer. */
  offline?: boolean;
  /** The post with this number, counted from 1 over reviews and comments, is stored and answered with a 502. */
  losesReplyTo?: number;
  /** The viewer wrote the pull request. */
  own?: boolean;
  /** The viewer has begun a review in the browser. */
  pendingReview?: boolean;
  locked?: boolean;
  /** Comments on this file are refused, as its diff is too large. */
  largePath?: string;
  /** A review whose line comments are refused is stored without them. */
  keepsRefusedReview?: boolean;
  diff?: "too-large" | "too-slow";
  /** `hourly` is the primary limit, and `burst` is a secondary one. */
  rateLimit?: { kind: "hourly" | "burst"; until: number };
  /** Review threads cannot be read. */
  noThreads?: boolean;
}

export interface GitHubState {
  url: string;
  state: "OPEN" | "CLOSED" | "MERGED";
  baseCommit: string;
  /** The commits that are part of the pull request, oldest first, each with the whole diff at that commit. */
  commits: { id: string; patch: string | Buffer }[];
  reviews: PostedReview[];
  /** The bodies of the comments in the conversation. */
  comments: string[];
  threads: ReviewThread[];
  /** The answers to other GET requests, by their paths and queries. */
  replies: Record<string, object>;
  faults: Faults;
}

export interface Answer {
  status: number;
  /** Anything but a Buffer is sent as JSON. */
  body: unknown;
  headers?: Record<string, string>;
}
