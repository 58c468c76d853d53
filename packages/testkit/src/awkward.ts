/** The file that an awkward string makes, in the current folder, if anything runs it. */
export const TRIPWIRE = "tripwire";

/** Text that means something to one of the programs that it passes through. Each can be an argument or a file's name. */
export const AWKWARD = {
  shell: `$(touch ${TRIPWIRE}) \`touch ${TRIPWIRE}\` '; touch ${TRIPWIRE}; ' "; touch ${TRIPWIRE}; " * ~`,
  tmux: `#(touch ${TRIPWIRE}) #{pid} #[fg=red] %H }' ; run "touch ${TRIPWIRE}" ;`,
  appleScript: `" & (do shell script "touch ${TRIPWIRE}") & "\\`,
  terminal: "\x1b]0;title\x07\x1b]52;c;eA==\x07\x1b[2J\x1b[201~\x9b31m\x08\x03",
  lines: `one\rtouch ${TRIPWIRE}\n# Review: Approved\n\`\`\`\n\ttwo\u2028three`,
  flag: "--help -t",
  replacement: "$& $1 $` {id} {dir} %s %n \\n",
  markup: '<b>&amp;</b> <a href="x">',
  unicode: "\u202egnp.exe 日本語 👩‍👩‍👧 e\u0301 \ufeff",
  prototype: "__proto__",
  inherited: "constructor",
};

/** What a terminal would act on, and not show. */
export const CONTROL_CODE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/;
