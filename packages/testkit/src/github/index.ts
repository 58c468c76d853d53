/** A stand-in GitHub for the real `gh`. It listens on a Unix socket, to which gh's settings send every request. */
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { findProgram, needsProgram } from "../programs.ts";
import { tempDir } from "../temp-dir.ts";
import { answerRest, failure } from "./rest.ts";
import type { Answer, GitHubState } from "./state.ts";

const TOKEN = "stand-in-token";

export interface GitHub extends GitHubState {
  /** The variables with which gh finds this GitHub, its repository and a login. */
  env: Record<string, string>;
  /** Each request so far, as in `GET /repos/acme/shop/pulls/7`. One for the diff ends in ` diff`. */
  requests: string[];
  /** Moves the head of pull request 7 to a commit with this patch, and returns the commit's id. */
  push(patch: string | Buffer, id?: string): string;
}

/** Any other `host` is a GitHub Enterprise Server. The test is skipped on a machine without gh. */
export async function aGitHub({ host = "github.localhost" } = {}): Promise<GitHub> {
  needsProgram("gh");
  const { answerGraphql } = await import("./graphql.ts");
  const dir = tempDir();
  const isEnterprise = host !== "github.localhost";
  let pushes = 0;
  const github: GitHub = {
    url: `https://${host}/acme/shop/pull/7`,
    state: "OPEN",
    baseCommit: "b".repeat(40),
    commits: [],
    reviews: [],
    comments: [],
    threads: [],
    replies: {},
    faults: {},
    requests: [],
    env: {
      CUELOOP_GH: findProgram("gh") ?? "gh",
      GH_CONFIG_DIR: dir,
      GH_REPO: `${host}/acme/shop`,
      [isEnterprise ? "GH_ENTERPRISE_TOKEN" : "GH_TOKEN"]: TOKEN,
      GH_TELEMETRY: "false",
      XDG_STATE_HOME: dir,
    },
    push(patch, id = String(++pushes).padEnd(40, "c")) {
      github.commits.push({ id, patch });
      return id;
    },
  };

  async function answer(request: http.IncomingMessage, input: string): Promise<Answer> {
    const { accept, authorization } = request.headers;
    const { pathname, searchParams } = new URL(request.url ?? "", "http://localhost");
    const route = `${request.method} ${isEnterprise ? pathname.replace(/^\/api(\/v3)?/, "") : pathname}`;
    github.requests.push(accept?.endsWith(".diff") ? `${route} diff` : route);
    if (request.headers.host !== (isEnterprise ? host : `api.${host}`))
      return failure(421, "Misdirected Request");
    if (authorization !== `token ${TOKEN}`) return failure(401, "Bad credentials");
    return (
      rateLimited(github, route) ??
      (route === "POST /graphql"
        ? answerGraphql(github, input)
        : answerRest(github, route, searchParams, input, accept))
    );
  }

  const server = http.createServer((request, response) => {
    if (github.faults.offline) return void request.socket.destroy();
    async function respond(input: string): Promise<void> {
      const { status, body, headers } = await answer(request, input);
      response
        .writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers })
        .end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    }
    // A gh that is ended in the middle of its request needs no answer.
    void text(request).then(respond, () => response.destroy());
  });
  await once(server.listen(`${dir}/http.sock`), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  // The setting for telemetry outlasts a restart of the daemon, which forgets the variable.
  fs.writeFileSync(
    `${dir}/config.yml`,
    `version: "1"\nhttp_unix_socket: ${dir}/http.sock\ntelemetry: disabled\n`,
  );
  return github;
}

function rateLimited({ faults: { rateLimit } }: GitHubState, route: string): Answer | undefined {
  const { kind, until = 0 } = rateLimit && Date.now() < rateLimit.until ? rateLimit : {};
  if (kind === "burst") {
    const headers = { "retry-after": String(Math.ceil((until - Date.now()) / 1000)) };
    return { ...failure(403, "You have exceeded a secondary rate limit."), headers };
  }
  const limit = { remaining: kind ? 0 : 5000, reset: Math.ceil(until / 1000) };
  if (route === "GET /rate_limit")
    return { status: 200, body: { resources: { core: limit, graphql: limit } } };
  if (!kind) return undefined;
  const message = "API rate limit exceeded for user ID 1.";
  return route === "POST /graphql"
    ? { status: 200, body: { errors: [{ type: "RATE_LIMITED", message }] } }
    : failure(403, message);
}
