import type { TextMark } from "../../text/marks.ts";

export type SyntaxStyle =
  | "keyword"
  | "string"
  | "number"
  | "function"
  | "type"
  | "remark"
  | "added"
  | "removed"
  | "strong"
  | "emphasis";
export type SyntaxMark = TextMark<SyntaxStyle>;

export interface HighlightRequest {
  lines: string[];
  pathOrLabel: string;
}
