/** Text that came with the request. It cannot be read again, and only identical text continues its Thread. */
import { defaultMeta, textToReview } from "../given-text.ts";
import type { SourceKind } from "../source-kind.ts";

export const stdinSource: SourceKind<"stdin"> = {
  async open({ type, content, encoding, name }) {
    const given = encoding === "base64" ? Buffer.from(content, "base64") : content;
    return {
      source: { kind: "stdin" },
      type,
      meta: defaultMeta(type),
      content: encoding === "verbatim" ? content : textToReview(type, given, name),
    };
  },

  key: (_, { repoRoot, contentId }) => [repoRoot, contentId()],
};
