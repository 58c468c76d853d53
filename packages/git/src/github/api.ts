/** Calls GitHub's API through `gh api`, on the host that a pull request's address names. */
import * as v from "valibot";
import { gh, type GhOptions, parseAnswer } from "./run-gh.ts";

export const ADDRESS = /^https?:\/\/([^/]+)\/([\w.-]+)\/([\w.-]+)\/pull\/(\d+)(?:[/?#]|$)/;
/** GitHub gives no more in one page of any list. */
export const PAGE_SIZE = 100;

/** `host` includes the port. Every part is empty when the text is not the address of a pull request. */
export function addressOf(url: string) {
  const [, host = "", owner = "", repository = "", number = ""] = ADDRESS.exec(url) ?? [];
  return { host, owner, repository, number };
}

/** Returns the path of a pull request in the REST API. Its conversation is under `issues`. */
export function restPath(url: string, kind: "pulls" | "issues"): string {
  const { owner, repository, number } = addressOf(url);
  return `repos/${owner}/${repository}/${kind}/${number}`;
}

/** Sends a GET, or with a `body` a POST. */
export function callApi(url: string, args: string[], options: GhOptions, body?: object): Promise<Buffer> {
  // gh refuses a port in `--hostname`, and takes one in this variable.
  const { host } = addressOf(url);
  const env = { ...(options.env ?? process.env), ...(host && { GH_HOST: host }) };
  const method = body ? ["--method", "POST", "--input", "-"] : ["--method", "GET"];
  return gh({ ...options, env }, ["api", ...args, ...method], body && JSON.stringify(body));
}

/** Reads every page of a list in the REST API. */
export async function readList<T>(
  url: string,
  path: string,
  item: v.GenericSchema<unknown, T>,
  options: GhOptions,
): Promise<T[]> {
  const items: T[] = [];
  for (let page = 1; ; page++) {
    const query = ["-f", `per_page=${PAGE_SIZE}`, "-f", `page=${page}`];
    const more = parseAnswer(v.array(item), await callApi(url, [path, ...query], options));
    items.push(...more);
    if (more.length < PAGE_SIZE) return items;
  }
}
