/** `%12` from `12`, `%12`, `tmux:%12` or the Pane's URI, of which only the last part counts. */
export function parsePaneId(text: string): string | undefined {
  const number = /^(?:(?:tmux:)?%?|(?:cueloop|ilmari):\/\/\d+\/\d+\/)0*([1-9]\d*|0)$/.exec(text)?.[1];
  return number && `%${number}`;
}

export const isPaneListUri = (uri: string): boolean => /^(?:cueloop|ilmari):\/\/list$/.test(uri);
