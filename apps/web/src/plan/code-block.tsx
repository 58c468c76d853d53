import type { SyntaxMark } from "@cueloop/view-model/internal/syntax";
import { useSignal } from "@preact/signals";
import type { Code } from "mdast";
import { useEffect } from "preact/hooks";
import { highlightInWorker } from "../review/syntax/highlighter.ts";
import { pieces } from "./pieces.tsx";
import { type Mark, runsOf } from "./text-runs.ts";

/** A block of code. It is drawn plain at first, and coloured once its grammar has been loaded. */
export function CodeBlock({ node, source, marks }: { node: Code; source: string; marks: readonly Mark[] }) {
  const { value, lang } = node;
  const coloured = useSignal<{ value: string; lines: SyntaxMark[][] }>();
  useEffect(() => {
    if (!lang) return;
    void highlightInWorker({ lines: value.split("\n"), pathOrLabel: lang }).then(
      (lines) => (coloured.value = { value, lines }),
    );
  }, [value, lang]);

  const colours = coloured.value?.value === value ? coloured.value.lines : [];
  const lines = runsOf(node, source).map((run, index) => {
    const own = (colours[index] ?? []).map(([start, end, style]): Mark => [
      run.from + start,
      run.from + end,
      `mark-${style}`,
    ]);
    return pieces([run], [...own, ...marks]);
  });
  return (
    <pre tabIndex={0}>
      <code>{lines}</code>
    </pre>
  );
}
