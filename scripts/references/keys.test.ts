import { expect, test } from "vitest";
import { REVIEW_ACTIONS } from "../../packages/config/src/screen-words.ts";
import { reviewKeys } from "../../packages/view-model/src/screen/keys.ts";

test("the settings can rebind exactly the actions that the review has", () => {
  expect(REVIEW_ACTIONS.toSorted()).toEqual(Object.keys(reviewKeys).toSorted());
});
