/** The fake `gh` itself. Its flags and fields are a part of those of gh 2.102 and of GitHub's REST API. */
import fs from "node:fs";
import { parseArgs } from "node:util";

const text = { type: "string" };
const FLAGS = {
  "pr view": { json: text },
  "pr diff": { color: text },
  api: {
    hostname: text,
    method: text,
    input: text,
    jq: text,
    "raw-field": { ...text, short: "f", multiple: true },
  },
};

function fail(message, code = 1) {
  console.error(message);
  process.exit(code);
}

function unprocessable(reason) {
  console.log(JSON.stringify({ message: "Unprocessable Entity", errors: [reason] }));
  fail("gh: Unprocessable Entity (HTTP 422)");
}

export function run(dir) {
  const argv = process.argv.slice(2);
  fs.appendFileSync(`${dir}/calls`, `${argv.join(" ")}\n`);
  const state = JSON.parse(fs.readFileSync(`${dir}/state.json`, "utf8"));
  if (state.fault === "offline") fail("error connecting to api.github.com");
  if (state.fault === "logged-out") fail("To get started with GitHub CLI, please run:  gh auth login", 4);

  const words = argv[0] === "api" ? 1 : 2;
  const command = argv.slice(0, words).join(" ");
  const options = FLAGS[command] ?? fail(`unknown command "${command}"`);
  const { values, positionals } = parseArgs({ args: argv.slice(words), options, allowPositionals: true });
  if (positionals.length !== 1) fail(`accepts 1 arg(s), received ${positionals.length}`);
  if (command === "api") return api(dir, state, positionals[0], values);

  if (!["7", state.url].includes(positionals[0])) {
    fail(`GraphQL: Could not resolve to a PullRequest with the number of ${positionals[0]}.`);
  }
  const head = state.commits.at(-1);
  if (command === "pr diff") {
    if (!["always", "never", "auto"].includes(values.color ?? "auto")) fail("invalid argument for --color");
    return process.stdout.write(head.patch);
  }
  const known = { number: 7, title: "Cache the prices", url: state.url, headRefOid: head.id };
  const fields = values.json
    .split(",")
    .map((name) => [name, known[name] ?? fail(`Unknown JSON field: "${name}"`)]);
  console.log(JSON.stringify(Object.fromEntries(fields)));
}

function api(dir, state, endpoint, { hostname = "github.com", method, input, jq, "raw-field": fields }) {
  const reply = state.replies?.[endpoint];
  if (reply && jq)
    return console.log(
      jq
        .split(".")
        .slice(1)
        .reduce((value, key) => value[key], reply),
    );
  if (hostname !== "github.com" || endpoint !== "repos/acme/shop/pulls/7/reviews")
    fail("gh: Not Found (HTTP 404)");
  const stored = fs.readFileSync(`${dir}/reviews`, { encoding: "utf8", flag: "a+" }).split("\n").slice(0, -1);
  const shown = (line, index) => ({
    body: JSON.parse(line).body,
    html_url: `${state.url}#pullrequestreview-${index + 1}`,
  });
  // gh turns to POST by itself when it is given fields.
  if ((method ?? (fields || input ? "POST" : "GET")) === "GET")
    return console.log(JSON.stringify(stored.map(shown)));

  if (input !== "-") fail("expected the request on stdin");
  const line = fs.readFileSync(0, "utf8");
  check(JSON.parse(line), state);
  fs.appendFileSync(`${dir}/reviews`, `${line}\n`);
  if (state.fault === "lost-reply") fail("gh: Bad Gateway (HTTP 502)");
  console.log(JSON.stringify(shown(line, stored.length)));
}

function check({ event, body, commit_id: commit, comments = [], ...unknown }, { commits, fault }) {
  if (Object.keys(unknown).length > 0) unprocessable(`unknown field ${Object.keys(unknown)[0]}`);
  if (!["APPROVE", "REQUEST_CHANGES", "COMMENT"].includes(event)) unprocessable("event is invalid");
  if (event !== "APPROVE" && !body) unprocessable("body is required");
  if (event !== "COMMENT" && fault === "own")
    unprocessable("Can not request changes on your own pull request");
  const { patch } = commits.findLast(({ id }) => id === (commit ?? id)) ?? unprocessable("no such commit");

  for (const {
    path,
    body: words,
    line,
    side,
    start_line: start,
    start_side: startSide,
    ...more
  } of comments) {
    if (!words || Object.keys(more).length > 0) unprocessable("a comment has no body, or an unknown field");
    if (start !== undefined && (start >= line || startSide !== side))
      unprocessable("start_line must precede the end line");
    const section =
      patch.split(/^diff --git /m).find((each) => each.split("\n")[0].endsWith(` b/${path}`)) ?? "";
    const ranges = { LEFT: /^@@ -(\d+)(?:,(\d+))?/gm, RIGHT: /^@@ \S+ \+(\d+)(?:,(\d+))?/gm }[side];
    const holds = ([, first, count = 1]) => +first <= (start ?? line) && line < +first + +count;
    if (!ranges || ![...section.matchAll(ranges)].some(holds)) unprocessable("Line could not be resolved");
  }
}
