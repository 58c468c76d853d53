/** Fetches the texts that the screen shows, each once, and turns them into Material. */
import type { DaemonClient } from "@cueloop/client";
import { documentPath, isMarkdown, splitLines } from "@cueloop/review/internal";
import type { ThreadDiscussion } from "@cueloop/schema";
import { documentMaterial } from "./material/document.ts";
import { type Material, type Scope, withWholeText } from "./material/material.ts";
import { patchFile, patchSections } from "./material/patch-files.ts";
import { filesSince } from "./material/since.ts";
import { scopesOf } from "./read.ts";

export interface Loaded {
  thread: ThreadDiscussion;
  material: Material;
}

export class Loader {
  readonly #client: DaemonClient;
  readonly #id: string;
  /** By content id. */
  readonly #texts: Map<string, string>;
  /** The files that were fetched whole in this round. */
  readonly #wholePaths = new Set<string>();

  constructor(client: DaemonClient, id: string, texts?: ReadonlyMap<string, string>) {
    this.#texts = new Map(texts);
    this.#client = client;
    this.#id = id;
  }

  thread(): Promise<ThreadDiscussion> {
    return this.#client.call("session.get", { id: this.#id, view: "discussion" });
  }

  /** The Thread, with the very texts that it refers to. `wanted` holds for as long as its round does. */
  async load(wanted?: { scope: Scope; round: number }): Promise<Loaded> {
    for (;;) {
      const [thread] = await Promise.all([this.thread(), this.#texts.size === 0 && this.#fetch({})]);
      const kept = wanted?.round === thread.revision ? wanted : undefined;
      if (!kept) this.#wholePaths.clear();
      let material = await this.#material(thread, kept?.scope ?? scopesOf(thread)[0]);
      for (const path of this.#wholePaths)
        material &&= (await this.withWholeFile({ thread, material }, path)) ?? material;
      if (material) return { thread, material };
    }
  }

  /** The reviewer's text, or where there is none the submitted one. */
  workingText({ workingCopyId, contentId }: ThreadDiscussion): string {
    return this.#texts.get(workingCopyId ?? contentId) ?? "";
  }

  /** Gives nothing if the daemon does not have that file whole, or has moved on from this text. */
  async withWholeFile({ thread, material }: Loaded, path: string): Promise<Material | undefined> {
    const { scope, files } = material;
    const index = files.findLastIndex((file) => file.path === path);
    const shown = files[index];
    if (!shown || shown.body().whole) return material;
    const revision = scope.type === "round" ? scope.round : undefined;
    const { contentId, file } = await this.#client.call("session.content", { id: this.#id, revision, path });
    if (!file || contentId !== (scope.type === "round" ? scope : thread).contentId) return undefined;
    this.#wholePaths.add(path);
    const lines = file.newContents === "" ? [] : splitLines(file.newContents);
    return { ...material, files: files.with(index, withWholeText(shown, lines)) };
  }

  async #fetch(which: { revision?: number; workingCopy?: boolean }): Promise<void> {
    const { contentId, content } = await this.#client.call("session.content", { id: this.#id, ...which });
    this.#texts.set(contentId, content);
  }

  /** Gives nothing if the Thread has changed since it was read. */
  async #material(thread: ThreadDiscussion, scope: Scope): Promise<Material | undefined> {
    const { type, meta } = thread.artifact;
    const earlierId = scope.type === "whole" ? undefined : scope.contentId;
    const lacks = (id: string | undefined) => id !== undefined && !this.#texts.has(id);
    const [markdown] = await Promise.all([
      isMarkdown(type) ? import("./material/markdown.ts") : undefined,
      lacks(thread.contentId) && this.#fetch({}),
      scope.type !== "whole" && lacks(earlierId) && this.#fetch({ revision: scope.round }),
    ]);
    const [current, earlier] = [thread.contentId, earlierId].map((id) =>
      id === undefined ? "" : this.#texts.get(id),
    );
    if (current === undefined || earlier === undefined) return undefined;
    const needed = [thread.contentId, thread.workingCopyId, earlierId];
    for (const id of this.#texts.keys()) if (!needed.includes(id)) this.#texts.delete(id);

    const text = scope.type === "round" ? earlier : current;
    const sectionsOf = (patch: string) => patchSections(patch, thread.source !== undefined);
    const sections = type === "diff" ? sectionsOf(text) : [];
    if (sections.length > 0 || (type === "diff" && text.trim() === "")) {
      const files =
        scope.type === "since"
          ? filesSince(sectionsOf(earlier), sections, scope.round)
          : sections.map(patchFile);
      return { scope, isDiff: true, isMarkdown: false, files, headings: [] };
    }

    const workingCopyId = scope.type === "round" ? undefined : thread.workingCopyId;
    if (lacks(workingCopyId)) await this.#fetch({ workingCopy: true });
    if (lacks(workingCopyId)) return undefined;
    const texts = {
      path: documentPath(type, meta),
      text,
      earlier: scope.type === "since" ? earlier : undefined,
      workingCopy: workingCopyId === undefined ? undefined : this.#texts.get(workingCopyId),
    };
    return documentMaterial(scope, texts, markdown?.readMarkdown);
  }
}
