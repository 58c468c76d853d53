/** Parses a Markdown document into a tree in which every node knows its place in the source. */
import type { Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

/** Raw HTML and footnotes stay text, as they do in the terminal. */
const AS_TEXT = [
  "htmlFlow",
  "htmlText",
  "gfmFootnoteDefinition",
  "gfmFootnoteCall",
  "gfmPotentialFootnoteCall",
];
const FRONT_MATTER = /^---\n[\w-]+:.*\n(?:.*\n)*?---$/m;

export function parsePlan(text: string): Root {
  const match = FRONT_MATTER.exec(text);
  const frontMatter = match?.index === 0 ? match[0] : "";
  // Fences of the same length take the place of the dashes, so that every offset stays as it is.
  const fenced = frontMatter ? `~~~${frontMatter.slice(3, -3)}~~~${text.slice(frontMatter.length)}` : text;
  const root = fromMarkdown(fenced, {
    extensions: [gfm({ singleTilde: false }), { disable: { null: AS_TEXT } }],
    // The one transform looks for more addresses to link, and gives its nodes no positions.
    mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
  });
  const [first] = root.children;
  if (frontMatter && first?.type === "code") first.lang = "yaml";
  return root;
}

/** Returns the address if a link may lead there: the web or mail. A relative one would lead into the app. */
export function safeAddress(address: string): string | undefined {
  return /^(?:https?:\/\/|mailto:)/i.test(address) && URL.canParse(address) ? address : undefined;
}
