/** For cueloop's own packages. This entry is apart from the others, so that highlight.js loads only where it runs. */
export { highlight } from "./highlight.ts";
export { grammarFor } from "./languages.ts";
export type { HighlightRequest, SyntaxMark } from "./marks.ts";
