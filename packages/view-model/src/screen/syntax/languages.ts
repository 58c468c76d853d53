/** The grammars, each loaded when a file of its kind first shows. */
import type { LanguageFn } from "highlight.js";

type Grammar = [names: string, load: () => Promise<{ default: LanguageFn }>];

/** A grammar goes by any of its names, as a file's ending, a whole file name or the label of a fence. */
const GRAMMARS: Grammar[] = [
  ["bash sh zsh shell console", () => import("highlight.js/lib/languages/bash")],
  ["c h", () => import("highlight.js/lib/languages/c")],
  ["clojure clj cljs edn", () => import("highlight.js/lib/languages/clojure")],
  ["cpp cc cxx hpp hh c++", () => import("highlight.js/lib/languages/cpp")],
  ["csharp cs", () => import("highlight.js/lib/languages/csharp")],
  ["css", () => import("highlight.js/lib/languages/css")],
  ["dart", () => import("highlight.js/lib/languages/dart")],
  ["diff patch", () => import("highlight.js/lib/languages/diff")],
  ["dockerfile containerfile", () => import("highlight.js/lib/languages/dockerfile")],
  ["elixir ex exs", () => import("highlight.js/lib/languages/elixir")],
  ["erlang erl", () => import("highlight.js/lib/languages/erlang")],
  ["go", () => import("highlight.js/lib/languages/go")],
  ["graphql gql", () => import("highlight.js/lib/languages/graphql")],
  ["haskell hs", () => import("highlight.js/lib/languages/haskell")],
  ["ini toml cfg", () => import("highlight.js/lib/languages/ini")],
  ["java", () => import("highlight.js/lib/languages/java")],
  ["javascript js jsx mjs cjs", () => import("highlight.js/lib/languages/javascript")],
  ["json jsonc json5 jsonl", () => import("highlight.js/lib/languages/json")],
  ["kotlin kt kts", () => import("highlight.js/lib/languages/kotlin")],
  ["lua", () => import("highlight.js/lib/languages/lua")],
  ["makefile mk make", () => import("highlight.js/lib/languages/makefile")],
  ["markdown md mdx", () => import("highlight.js/lib/languages/markdown")],
  ["nix", () => import("highlight.js/lib/languages/nix")],
  ["objectivec m mm", () => import("highlight.js/lib/languages/objectivec")],
  ["ocaml ml mli", () => import("highlight.js/lib/languages/ocaml")],
  ["perl pl pm", () => import("highlight.js/lib/languages/perl")],
  ["php", () => import("highlight.js/lib/languages/php")],
  ["powershell ps1", () => import("highlight.js/lib/languages/powershell")],
  ["protobuf proto", () => import("highlight.js/lib/languages/protobuf")],
  ["python py pyi", () => import("highlight.js/lib/languages/python")],
  ["r", () => import("highlight.js/lib/languages/r")],
  ["ruby rb gemfile rakefile", () => import("highlight.js/lib/languages/ruby")],
  ["rust rs", () => import("highlight.js/lib/languages/rust")],
  ["scala", () => import("highlight.js/lib/languages/scala")],
  ["scss", () => import("highlight.js/lib/languages/scss")],
  ["sql", () => import("highlight.js/lib/languages/sql")],
  ["swift", () => import("highlight.js/lib/languages/swift")],
  ["typescript ts tsx mts cts", () => import("highlight.js/lib/languages/typescript")],
  ["xml html htm svg vue svelte", () => import("highlight.js/lib/languages/xml")],
  ["yaml yml", () => import("highlight.js/lib/languages/yaml")],
];

export function grammarFor(pathOrLabel: string): { name: string; load: Grammar[1] } | undefined {
  const wanted = /[\w+]*$/.exec(pathOrLabel.slice(-32))?.[0].toLowerCase() ?? "";
  const [names, load] = GRAMMARS.find(([known]) => known.split(" ").includes(wanted)) ?? [];
  return names && load ? { name: names.split(" ", 1).join(), load } : undefined;
}
