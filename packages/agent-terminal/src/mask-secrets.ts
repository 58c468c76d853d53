/** Masks what looks like a secret in an excerpt. It lowers the risk; only turning excerpts off removes it. */

const MASK = "[redacted]";

/** In each, the first group stays and the rest is masked. */
const SECRETS = [
  /(-----BEGIN [A-Z ]*PRIVATE KEY----- ?).+/g,
  /(:\/\/[^\s/:@]*:)[^\s/]+(?=@)/g,
  /(\b(?:Bearer|Basic) )(?=[\w.~+/=-]*[\d=]|[\w.~+/-]{20})[\w.~+/=-]{8,}/gi,
  /((?:secret|token|passw(?:or)?d|passphrase|credentials?|(?:api|access|secret|private)[_ -]?key|_key|_pass)["']? ?[=:] ?)(?:"[^"]+"|'[^']+'|[^\s"'=]\S{3,})/gi,
  /(--(?:password|token|secret|api-key) )[^\s-]\S*/g,
  /()\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xai-|AIza|ya29\.)[\w-]{8,}/g,
  /()\b(?:(?:npm|hf)_[A-Za-z\d]{20,}|A[KS]IA[A-Z\d]{12,})/g,
  /()\beyJ[\w-]{8,}(?:\.[\w-]+)*/g,
  // Forty hex digits are left alone: that is a commit.
  /()\b(?![\da-f]{40}\b)[\da-f]{32,}\b/g,
];

/** Names and paths change between letters and digits, or out of lower case, far less often than random text does. */
function looksRandom(word: string): boolean {
  const switches = word.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return /\d/.test(word) && /[A-Z]/.test(word) && switches >= word.length / 4;
}

export function maskSecrets(excerpt: string): { text: string; masked: boolean } {
  const text = SECRETS.reduce((rest, secret) => rest.replace(secret, `$1${MASK}`), excerpt)
    .replace(/[\w+/-]{24,}=*/g, (word) => (looksRandom(word) ? MASK : word))
    // A long secret wraps on screen, and its further rows follow as words.
    .replace(/(?<=\[redacted\])(?: \[redacted\]| (?=[\w+/-]*(?:\d|[a-z][A-Z]))[\w+/=-]{6,})+/g, "");
  return { text, masked: text !== excerpt };
}
