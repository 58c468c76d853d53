/** Text with styles over parts of it. Each front end decides what a style looks like. */

/** The colour of a status: what it means to the person, whatever the theme. */
export type Tone = "faint" | "accent" | "added" | "removed" | "warning" | "error";

export type TextStyle =
  | Tone
  | "strong"
  | "emphasis"
  | "link"
  | "struck"
  | "number"
  | "addedWord"
  | "removedWord";

/** A style between two offsets of a text. Marks may overlap, and the later one lies on top. */
export type TextMark<Style = TextStyle> = [start: number, end: number, style: Style];

export interface MarkedText<Style = TextStyle> {
  text: string;
  marks: TextMark<Style>[];
}
