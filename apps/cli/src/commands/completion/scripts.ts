/**
 * Each script hands cueloop the words up to the cursor. The answer's first line is `words`, `files` or `folders`, and
 * each further one a candidate, a tab and what it is. No answer is ever evaluated.
 */

// It keeps to bash 3.2, which macOS has. That lacks compopt, and so also offers files where nothing else fits.
const bash = String.raw`_cueloop() {
  local kind line
  COMPREPLY=()
  {
    read -r kind
    while IFS= read -r line; do COMPREPLY+=("$line"); done
  } < <(cueloop completion bash -- "@{COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f1)
  case $kind in
    files) ;;
    folders) compopt +o default -o dirnames 2>/dev/null ;;
    *) compopt +o default 2>/dev/null ;;
  esac
  return 0
}
complete -o default -F _cueloop cueloop
`;

const zsh = String.raw`#compdef cueloop
_cueloop() {
  local -a lines found
  local line
  lines=("@{(@f)$(cueloop completion zsh -- "@{(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
  compset -P 1 '--[a-z-]##='
  case $lines[1] in
    files) _files ;;
    folders) _files -/ ;;
    *)
      for line in "@{(@)lines[2,-1]}"; do found+=("@{@{line//:/\\:}/$'\t'/:}"); done
      _describe cueloop found
      ;;
  esac
}
if [[ $funcstack[1] == _cueloop ]]; then _cueloop "$@"; else compdef _cueloop cueloop; fi
`;

const fish = String.raw`function __cueloop_complete
    set -l before (commandline -opc)
    set -l word (commandline -ct)
    set -l lines (cueloop completion fish -- $before[2..] "$word" 2>/dev/null)
    set -l flag (string match -r -- '^--[a-z-]+=' "$word"; or echo '')
    set -l value (string replace -r -- '^--[a-z-]+=' '' "$word")
    switch "$lines[1]"
        case files
            set lines (__fish_complete_path "$value")
        case folders
            set lines (__fish_complete_directories "$value")
        case '*'
            set -e lines[1]
    end
    for line in $lines
        printf '%s%s\n' "$flag" "$line"
    end
end
complete -c cueloop -e
complete -c cueloop -f -k -a '(__cueloop_complete)'
`;

/** A template cannot hold a shell's `${`, so above it is written `@{`. */
const inShell = (script: string) => script.replaceAll("@{", "${");

export const SCRIPTS = { bash: inShell(bash), zsh: inShell(zsh), fish };
export type Shell = keyof typeof SCRIPTS;
