/** Turns a prototype's source into the page that its frame is given. */
import { type DefaultTreeAdapterTypes as Html, parse } from "parse5";
import { disarm, LINE_ATTRIBUTE } from "./markup.ts";

/** Every text that a script gives to the HTML parser then passes through the policy in `inside/guards.ts`. */
const TRUSTED_TYPES = `<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'; trusted-types default">`;

interface Splice {
  start: number;
  end: number;
  text: string;
}

function elementsOf(document: Html.Document): Html.Element[] {
  const elements: Html.Element[] = [];
  const waiting: Html.Node[] = [document];
  for (let node; (node = waiting.pop());) {
    if ("tagName" in node) elements.push(node);
    if ("content" in node) waiting.push(node.content as Html.DocumentFragment);
    else if ("childNodes" in node) for (const child of node.childNodes) waiting.push(child);
  }
  return elements;
}

/** Returns what a tag asks for, if the tag has to go. It is empty for a hint, whose loss nobody would see. */
function refusedBy({ tagName, attrs }: Html.Element): string | undefined {
  const value = (name: string) => attrs.find((attribute) => attribute.name === name)?.value ?? "";
  if (tagName === "link") return /stylesheet/i.test(value("rel")) ? value("href") : "";
  const isRefresh = tagName === "meta" && value("http-equiv").toLowerCase() === "refresh";
  return isRefresh ? `a refresh: ${value("content")}` : undefined;
}

/** `script` runs before all of the prototype, and proves itself to the app with `token`. */
export function preparePage(
  source: string,
  script: string,
  token: string,
): { html: string; blocked: string[] } {
  const splices = new Map<number, Splice>();
  const blocked = /srcdoc\s*=/i.test(source) ? ["a frame of its own"] : [];
  for (const element of elementsOf(parse(source, { sourceCodeLocationInfo: true }))) {
    const tag = element.sourceCodeLocation?.startTag;
    if (!tag) continue;
    const refused = refusedBy(element);
    const nameEnd = tag.startOffset + source.slice(tag.startOffset, tag.endOffset).search(/[\s/>]/);
    splices.set(
      tag.startOffset,
      refused === undefined
        ? { start: nameEnd, end: nameEnd, text: ` ${LINE_ATTRIBUTE}="${tag.startLine}"` }
        : { start: tag.startOffset, end: tag.endOffset, text: "" },
    );
    if (refused) blocked.push(refused);
  }
  let marked = "";
  let copied = 0;
  for (const { start, end, text } of [...splices.values()].sort((a, b) => a.start - b.start)) {
    marked += source.slice(copied, start) + text;
    copied = end;
  }
  const own = `<script data-token="${token}">${script}</script>`;
  const page = disarm(marked + source.slice(copied)).replace(/^\ufeff/, "");
  return { html: `<!doctype html>${TRUSTED_TYPES}${own}${page}`, blocked };
}
