/** The part of the terminal's code that a review needs. It is a chunk of its own, without the inbox. */
export { showOpeningReview } from "@cueloop/tui/internal";
