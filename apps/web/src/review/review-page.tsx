/** The page of one Thread. */
import { errorCode, printable, printableLine } from "@cueloop/schema";
import { discussionAt, layoutOf, relayout, withDisplay } from "@cueloop/view-model/internal/screen";
import { useSignal } from "@preact/signals";
import { CircleAlert, SearchX } from "lucide-preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { usePageTitle } from "../frame/title.ts";
import { firstReviewAction } from "../inbox/actions.ts";
import { isPhone } from "../ui/is-phone.ts";
import { MessagePage } from "../ui/message-page.tsx";
import { errorText, showToast } from "../ui/notice.tsx";
import { Banners } from "./banners.tsx";
import { BottomBar, TitleBar, Toolbar } from "./bars.tsx";
import { DiscussionView } from "./comments/discussion.tsx";
import { hasKeyboard } from "./comments/text-box.tsx";
import { FileTree } from "./file-tree.tsx";
import { useReviewKeys } from "./keys.ts";
import { LocalDrafts } from "./local-drafts.ts";
import { Review, ReviewContext, useReview } from "./review.ts";
import { RoundNotes } from "./round-notes.tsx";
import { RowList } from "./rows/row-list.tsx";
import { SearchBar } from "./search-bar.tsx";
import { Sheets } from "./sheets/sheets.tsx";
import { renderedBodyOf } from "./slots.tsx";
import { UnsentWords } from "./unsent-words.tsx";
import { windowSize } from "./viewport.ts";
import "./review.css";
import "./rows/rows.css";

/** Matches a sentence that names a key. */
const KEY_HINT = / ?Press \S+ [^.]*\./g;

export function ReviewPage({ id }: { id: string }) {
  const opened = useSignal<Review | { error: unknown }>();
  const tries = useSignal(0);
  useEffect(() => {
    const opening = Review.open(id).catch((error: unknown) => ({ error }));
    void opening.then((result) => (opened.value = result));
    return () => void opening.then((result) => result instanceof Review && result.close());
  }, [id, tries.value]);

  const result = opened.value;
  if (!result)
    return (
      <p class="review-opening" role="status">
        Opening the review…
      </p>
    );
  if (result instanceof Review)
    return (
      <ReviewContext.Provider value={result}>
        <OpenReview />
      </ReviewContext.Provider>
    );
  const isGone = errorCode(result.error) === "not_found";
  return (
    <MessagePage
      icon={isGone ? SearchX : CircleAlert}
      title={isGone ? "There is no such review" : "The review could not be opened"}
    >
      <p>{isGone ? "It may have been deleted, or the link may be wrong." : errorText(result.error)}</p>
      <UnsentWords drafts={new LocalDrafts(id)} />
      {!isGone && (
        <button class="button primary" onClick={() => tries.value++}>
          Try again
        </button>
      )}
      <a class="button" href="/">
        Go to the inbox
      </a>
    </MessagePage>
  );
}

function OpenReview() {
  const review = useReview();
  const { state } = review;
  const { thread, notice, mode, display } = state;
  usePageTitle(printableLine(thread.title));
  useReviewKeys(review);

  useEffect(() => {
    if (firstReviewAction.value?.id === thread.id) review.act(firstReviewAction.value.action);
    firstReviewAction.value = undefined;
  }, []);

  useLayoutEffect(() => {
    // The verdict's sheet covers a toast, so it shows the notice itself.
    if (!notice || mode.type === "verdict") return;
    const text = hasKeyboard() ? notice.text : notice.text.replace(KEY_HINT, "") || notice.text;
    showToast(
      printable(text),
      notice.style === "error" || notice.style === "warning" ? notice.style : "accent",
    );
  }, [notice]);

  useEffect(() => {
    const fit = () =>
      review.set((now) =>
        windowSize().cols === now.size.cols ? now : relayout(now, { size: windowSize() }),
      );
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, []);

  // A finger cannot scroll lines sideways.
  useEffect(() => {
    if (isPhone.value && !display.wrap) review.set((now) => withDisplay(now, { wrap: true }));
  }, [isPhone.value]);

  const Rendered = display.source ? undefined : renderedBodyOf(state);
  const search = (mode.type === "searching" || state.query !== undefined) && <SearchBar />;
  return (
    <div class="review" aria-busy={review.isBusy.value}>
      <TitleBar />
      <Toolbar />
      {!isPhone.value && search}
      <Banners />
      <div class="review-panes">
        {(layoutOf(state).listWidth > 0 || mode.type === "filtering") && <FileTree />}
        {Rendered ? (
          <div class="review-body" role="region" aria-label="The text" tabIndex={0}>
            <section class="review-top">
              <RoundNotes />
              <DiscussionView
                discussion={discussionAt(state.sections, 0)}
                isComposing={
                  mode.type === "writing" && mode.target.type === "comment" && !mode.target.location
                }
              />
            </section>
            <Rendered />
          </div>
        ) : (
          <RowList />
        )}
      </div>
      {isPhone.value && search}
      {isPhone.value && <BottomBar />}
      <Sheets />
    </div>
  );
}
