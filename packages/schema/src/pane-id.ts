/** Returns `%12` for `12`, `%12`, `tmux:%12` or a Pane's URI that ends in 12, and undefined for anything else. */
export function parsePaneId(text: string): string | undefined {
  const number = /^(?:(?:tmux:)?%?|(?:cueloop|ilmari):\/\/\d+\/\d+\/)0*([1-9]\d*|0)$/.exec(text)?.[1];
  return number && `%${number}`;
}

export const isPaneListUri = (uri: string): boolean => /^(?:cueloop|ilmari):\/\/list$/.test(uri);
