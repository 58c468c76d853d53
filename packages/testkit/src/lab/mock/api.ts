import type { Answer, Conversation } from "./script.ts";

/** One vendor's wire format. `Body` is the part of its request that the mock reads. */
export interface Api<Body> {
  /** A request of the agent's own, such as for a session's name, is answered with this text. */
  errand(body: Body): string | undefined;
  conversation(body: Body): Conversation;
  /** The server-sent events of an answer, whose text comes in `pieces`. */
  events(answer: Answer, pieces: AsyncIterable<string>, body: Body): AsyncIterable<object | string>;
}

export type Content = string | { type?: string; text?: string }[] | null | undefined;

export const textsOf = (content: Content): string[] =>
  typeof content === "string" ? [content] : (content ?? []).flatMap(({ text }) => text ?? []);

/** The items after the last one that holds a prompt. */
export const sinceLast = <T>(items: T[], promptsOf: (item: T) => string[]): T[] =>
  items.slice(items.findLastIndex((item) => promptsOf(item).length > 0) + 1);

export const newId = (prefix: string): string => `${prefix}_${crypto.randomUUID().replaceAll("-", "")}`;

export const SESSION_NAME = "Mock session";
