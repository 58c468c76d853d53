/** Turns the browser's selection into a range of the source. Each rendered piece of text says where it came from. */

export interface SelectedRange {
  from: number;
  to: number;
}

/** Returns undefined unless some of the document's own text inside `page` is selected. */
export function selectedRange(page: HTMLElement): SelectedRange | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const parts = [...page.querySelectorAll<HTMLElement>("[data-block] [data-from]")].flatMap((piece) => {
    const node = piece.firstChild;
    if (!(node instanceof Text) || !range.intersectsNode(node)) return [];
    const start = node === range.startContainer ? range.startOffset : 0;
    const end = node === range.endContainer ? range.endOffset : node.length;
    const chosen = node.data.slice(start, end);
    if (chosen.trim() === "") return [];
    const from = Number(piece.dataset.from);
    const to = Number(piece.dataset.to);
    // An escape or a character reference is selected whole.
    if (to - from !== node.length) return { from, to };
    return { from: from + end - chosen.trimStart().length, to: from + start + chosen.trimEnd().length };
  });
  const first = parts[0];
  const last = parts.at(-1);
  return first && last && { from: first.from, to: last.to };
}
