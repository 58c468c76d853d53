/** A client repeats a call whose connection is lost. Typing cannot be undone, so its intent is stored first. */
import type { SendOutcome } from "@cueloop/schema";
import { SendOutcomeSchema } from "@cueloop/schema/internal";
import type { Store } from "@cueloop/store";
import * as v from "valibot";
import { RECORD_FORMATS } from "../formats.ts";

const SendsSchema = v.array(v.object({ requestKey: v.string(), outcome: SendOutcomeSchema }));
const RECORD = "recent";
/** A retry comes within seconds. */
const MAX_REMEMBERED = 200;

const INTERRUPTED: SendOutcome = {
  type: "unconfirmed",
  pressedEnter: true,
  message: "The daemon was lost while it was sending the text, so it was not typed again.",
};

/** Runs `send` unless this request was made before, in which case it resolves to the earlier outcome. */
export type SendOnce = (
  requestKey: string | undefined,
  send: () => Promise<SendOutcome>,
) => Promise<SendOutcome>;

export function openSendOnce(store: Store): SendOnce {
  const records = store.records("pane-sends", { format: RECORD_FORMATS["pane-sends"], schema: SendsSchema });
  const remember = (requestKey: string, outcome: SendOutcome) => {
    const others = (records.get(RECORD) ?? []).filter((send) => send.requestKey !== requestKey);
    records.put(RECORD, [...others, { requestKey, outcome }].slice(-MAX_REMEMBERED));
  };
  return async (requestKey, send) => {
    if (requestKey === undefined) return send();
    const earlier = records.get(RECORD)?.find((each) => each.requestKey === requestKey);
    if (earlier) return earlier.outcome;
    remember(requestKey, INTERRUPTED);
    const outcome = await send();
    try {
      remember(requestKey, outcome);
    } catch {
      // The disk is full or the store has closed. The intent stands, and an error now would hide what was typed.
    }
    return outcome;
  };
}
