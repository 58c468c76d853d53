/**
 * Edits JSON with comments by inserting and cutting text, so every other byte stays. jsonc-parser's own `modify`
 * lays out the lines around a change again, and takes neighbouring comments with what it removes.
 */
import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { eolOf, cannotEdit } from "../edit.ts";

export type Path = (string | number)[];

const endOf = (node: Node) => node.offset + node.length;
const isBlank = (text: string) => text.trim() === "";

export class JsonText {
  text: string;
  readonly #allowTrailingComma: boolean;

  /** Throws if the text is no JSON object. */
  constructor(text: string, { allowTrailingComma = false } = {}) {
    this.text = isBlank(text) ? "{}\n" : text;
    this.#allowTrailingComma = allowTrailingComma;
    this.#root();
  }

  get isEmpty(): boolean {
    return this.text.replace(/\s/g, "") === "{}";
  }

  get(path: Path): unknown {
    const node = this.#find(path);
    return node && getNodeValue(node);
  }

  /** Creates any missing parent objects. An index past the end of a list appends. */
  set(path: Path, value: unknown): void {
    if (JSON.stringify(this.get(path)) === JSON.stringify(value)) return;
    const node = this.#find(path);
    const above = path.slice(0, -1);
    const key = path.at(-1) ?? "";
    if (node) return this.#splice(node.offset, endOf(node), JSON.stringify(value));
    const parent = this.#find(above);
    const isList = typeof key === "number";
    if (!parent) return this.set(above, isList ? [value] : { [key]: value });
    if (parent.type !== (isList ? "array" : "object")) {
      throw cannotEdit(
        `${this.#place(parent.offset)}: "${above.join(".")}" should be ${isList ? "a list" : "an object"}.`,
      );
    }
    this.#append(parent, isList ? "" : `${JSON.stringify(key)}: `, value);
  }

  /** Also takes out each object or list above it that is left with nothing in it, not even a comment. */
  delete(path: Path): void {
    const value = this.#find(path);
    const member = value?.parent?.type === "property" ? value.parent : value;
    const siblings = member?.parent?.children;
    if (!member?.parent || !siblings) return;
    const previous = siblings[siblings.indexOf(member) - 1];
    const after = this.#commaAfter(member);
    const before = previous && this.#commaAfter(previous);
    if (after !== undefined) this.#splice(after, after + 1, "");
    // The text after the removed member must not slide into a comment on the line before.
    const head = this.text.slice(0, member.offset);
    const staysApart = /\/\/.*\s+$/.test(head) && !/^[ \t]*\r?\n/.test(this.text.slice(endOf(member)));
    this.#splice(staysApart ? member.offset : head.trimEnd().length, endOf(member), "");
    if (after === undefined && before !== undefined) this.#splice(before, before + 1, "");

    const parent = this.#find(path.slice(0, -1));
    if (!parent || !isBlank(this.text.slice(parent.offset + 1, endOf(parent) - 1))) return;
    this.#splice(parent.offset + 1, endOf(parent) - 1, "");
    this.delete(path.slice(0, -1));
  }

  #append(parent: Node, label: string, value: unknown): void {
    const eol = eolOf(this.text);
    const last = parent.children?.at(-1);
    const isOneLine = last !== undefined && !this.text.slice(parent.offset, endOf(parent)).includes("\n");
    const unit = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? "  ";
    const outer = this.#indentAt(parent.offset);
    const indent =
      last && this.text.slice(parent.offset, last.offset).includes("\n")
        ? this.#indentAt(last.offset)
        : outer + unit;
    const member = isOneLine
      ? ` ${label}${JSON.stringify(value)}`
      : `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll("\n", eol + indent);
    // The new member goes after any comments, so that they stay with what they describe.
    const at = this.text.slice(0, endOf(parent) - 1).trimEnd().length;
    const hasComma = last !== undefined && this.#commaAfter(last) !== undefined;
    const closing = isOneLine || this.text.slice(at, endOf(parent)).includes("\n") ? "" : eol + outer;
    this.#splice(at, at, member + (hasComma ? "," : "") + closing);
    if (last && !hasComma) this.#splice(endOf(last), endOf(last), ",");
  }

  #root(): Node {
    const errors: ParseError[] = [];
    // A space in place of the byte order mark keeps the offsets.
    const root = parseTree(this.text.replace(/^\uFEFF/, " "), errors, {
      allowTrailingComma: this.#allowTrailingComma,
    });
    const [error] = errors;
    if (error) {
      const words = printParseErrorCode(error.error)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase();
      throw cannotEdit(`it is not valid JSON. ${this.#place(error.offset)}: ${words}.`);
    }
    if (root?.type !== "object") throw cannotEdit("it should hold a JSON object.");
    return root;
  }

  /** Of two members with one name, the last counts, as it does for the agent. */
  #find(path: Path): Node | undefined {
    return path.reduce<Node | undefined>((node, key) => {
      if (typeof key === "number") return node?.type === "array" ? node.children?.[key] : undefined;
      const members = node?.type === "object" ? node.children : undefined;
      return members?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
    }, this.#root());
  }

  #commaAfter(node: Node): number | undefined {
    const scanner = createScanner(this.text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  #indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
  }

  #place(offset: number): string {
    return `Line ${this.text.slice(0, offset).split("\n").length}`;
  }

  #splice(start: number, end: number, text: string): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
  }
}
