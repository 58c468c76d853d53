/** Sees that a verdict is posted once. The client does the posting, since it has the person's login. */
import * as review from "@cueloop/review/internal";
import { CueloopError } from "@cueloop/schema";
import type { Caller, Handlers } from "../handler.ts";
import type { ThreadService } from "./thread-service.ts";

export function postHandlers(
  threads: ThreadService,
): Pick<Handlers, "session.startPost" | "session.finishPost"> {
  const posting = new Map<string, Caller>();
  return {
    "session.startPost"({ id }, { caller }) {
      const record = threads.get(id);
      const ready = review.toPullRequestReview(record, threads.texts);
      const { messageId } = ready;
      const known = record.posts?.find((post) => post.messageId === messageId);
      if (known?.url !== undefined) return { review: ready, url: known.url, mayBePosted: true };
      const holder = posting.get(id);
      if (holder && holder !== caller) {
        throw new CueloopError("invalid_state", "This verdict is being posted right now.", {
          hint: "Let the other command finish.",
        });
      }
      threads.amend(id, (now) => review.notePost(now, { messageId }));
      posting.set(id, caller);
      caller.left.addEventListener("abort", () => posting.get(id) === caller && posting.delete(id));
      const unconfirmed = record.posts?.filter((post) => post !== known && post.url === undefined);
      const unconfirmedIds = unconfirmed?.map((post) => post.messageId);
      return { review: ready, mayBePosted: known !== undefined, unconfirmedIds };
    },

    "session.finishPost"({ id, messageId, url }) {
      threads.amend(id, (record) => review.notePost(record, { messageId, url }));
      if (review.currentMessage(threads.get(id))?.id === messageId) posting.delete(id);
      return {};
    },
  };
}
