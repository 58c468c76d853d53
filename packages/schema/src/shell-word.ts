/** zsh expands a word that starts with `=`. */
const PLAIN = /^(?!=)[\w@%+=:,./-]+$/;

/** One word of a command line, quoted if need be so that sh, bash, zsh and fish all read it as it is. */
export function shellWord(word: string): string {
  // fish gives a backslash a meaning inside single quotes, so that goes outside them too.
  return PLAIN.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}
