/** Draws a Markdown tree as elements. No text ever becomes markup, and nothing is fetched. */
import { ImageOff, Square, SquareCheck } from "lucide-preact";
import type { Code, Definition, Nodes, Parents, Root, Table } from "mdast";
import { type ComponentChildren, Fragment, h } from "preact";
import { CodeBlock } from "./code-block.tsx";
import { Diagram } from "./diagram.tsx";
import { safeAddress } from "./parse-plan.ts";
import { leavesOf } from "./plan-document.ts";
import { pieces } from "./pieces.tsx";
import { type Mark, runsOf } from "./text-runs.ts";
import "./markdown.css";

interface Drawing {
  source: string;
  root: Root;
  marks: readonly Mark[];
  /** Returns the attributes of a block's element, by which it is found and styled. */
  attributesOf: (node: Nodes) => Record<string, unknown>;
  /** Puts a block's element among what is shown above and below it. */
  surround: (holder: Nodes, element: ComponentChildren) => ComponentChildren;
}

const TAGS = { emphasis: "em", strong: "strong", delete: "s" } as const;
const MAX_INLINE_DEPTH = 40;
const rangeOf = ({ position }: Nodes) => ({
  from: position?.start.offset ?? 0,
  to: position?.end.offset ?? 0,
});

export function drawMarkdown({ source, root, marks, attributesOf, surround }: Drawing): ComponentChildren {
  const holders = new Set(leavesOf(root).map(({ holder }) => holder));
  const definitions = new Map<string, Definition>();
  for (const node of [...holders].toReversed())
    if (node.type === "definition") definitions.set(node.identifier, node);

  function asWritten(node: Nodes) {
    const { from, to } = rangeOf(node);
    return pieces([{ text: source.slice(from, to), from, to }], marks);
  }

  function link(written: string | undefined, content: ComponentChildren) {
    const address = safeAddress(written ?? "");
    if (!address)
      return (
        <span class="dead-link" title={written}>
          {content}
        </span>
      );
    return (
      <a href={address} title={address} target="_blank" rel="noopener noreferrer" draggable={false}>
        {content}
      </a>
    );
  }

  function inline(node: Nodes, depth: number): ComponentChildren {
    const inside = (parent: Parents) => parent.children.map((child) => inline(child, depth + 1));
    if (depth > MAX_INLINE_DEPTH) return asWritten(node);
    if (node.type === "text") return pieces(runsOf(node, source), marks);
    if (node.type === "inlineCode") return <code>{pieces(runsOf(node, source), marks)}</code>;
    if (node.type === "break") return <br />;
    if (node.type === "emphasis" || node.type === "strong" || node.type === "delete")
      return h(TAGS[node.type], null, inside(node));
    if (node.type === "link") return link(node.url, inside(node));
    if (node.type === "linkReference") return link(definitions.get(node.identifier)?.url, inside(node));
    if (node.type !== "image" && node.type !== "imageReference") return asWritten(node);
    // Fetching an image would tell its host that the plan is being read, and whatever else its address holds.
    const address = node.type === "image" ? node.url : definitions.get(node.identifier)?.url;
    return (
      <span class="unloaded-image" title={`This image is not loaded: ${address}`}>
        <ImageOff />
        {pieces([{ text: node.alt || address || "image", ...rangeOf(node) }], marks)}
      </span>
    );
  }
  const phrases = (node: Parents) => node.children.map((child) => inline(child, 0));

  function table(node: Table) {
    const [head, ...body] = node.children.map((row, index) => (
      <tr {...attributesOf(row)}>
        {row.children.map((cell, column) =>
          h(
            index === 0 ? "th" : "td",
            { style: { textAlign: node.align?.[column] ?? "start" } },
            phrases(cell),
          ),
        )}
      </tr>
    ));
    return (
      <div class="markdown-table" tabIndex={0}>
        <table>
          <thead>{head}</thead>
          <tbody>{body}</tbody>
        </table>
      </div>
    );
  }

  function code(node: Code) {
    const text = <CodeBlock node={node} source={source} marks={marks} />;
    return node.lang?.toLowerCase() === "mermaid" ? <Diagram source={node.value}>{text}</Diagram> : text;
  }

  function leaf(node: Nodes, checked: boolean | undefined): ComponentChildren {
    if (node.type === "table") return table(node);
    const attributes = attributesOf(node);
    // The review's title is the page's first heading.
    if (node.type === "heading") return h(`h${Math.min(6, node.depth + 1)}`, attributes, phrases(node));
    if (node.type === "code") return <div {...attributes}>{code(node)}</div>;
    if (node.type === "thematicBreak")
      return (
        <div {...attributes}>
          <hr />
        </div>
      );
    if (node.type !== "paragraph")
      return (
        <p {...attributes} data-as-written>
          {asWritten(node)}
        </p>
      );
    return (
      <p {...attributes}>
        {checked === true && <SquareCheck class="task-box tone-added" role="img" aria-label="Done" />}
        {checked === false && <Square class="task-box tone-faint" role="img" aria-label="To do" />}
        {phrases(node)}
      </p>
    );
  }

  function block(node: Nodes, checked?: boolean): ComponentChildren {
    if (holders.has(node)) return surround(node, leaf(node, checked));
    if (!("children" in node)) return null;
    if (node.type === "list") {
      const items = node.children.map((item) => (
        <li class={typeof item.checked === "boolean" ? "task" : undefined}>{block(item)}</li>
      ));
      return node.ordered ? <ol start={node.start ?? 1}>{items}</ol> : <ul>{items}</ul>;
    }
    const isDone = node.type === "listItem" ? (node.checked ?? undefined) : undefined;
    const children = node.children.map((child, index) => block(child, index === 0 ? isDone : undefined));
    return node.type === "blockquote" ? <blockquote>{children}</blockquote> : <Fragment>{children}</Fragment>;
  }

  return root.children.length > 0 && block(root);
}
