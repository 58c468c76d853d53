/** What the daemon stores of the web: whether it is on, where, and for which devices. It is one record. */
import { PushSubscriptionSchema } from "@cueloop/protocol/internal";
import { errorCode } from "@cueloop/schema";
import type { Store } from "@cueloop/store";
import * as v from "valibot";
import { RECORD_FORMATS } from "../formats.ts";

const RECORD = "state";

const DeviceSchema = v.object({
  id: v.string(),
  name: v.string(),
  address: v.string(),
  credentialHash: v.string(),
  pairedAt: v.string(),
  lastSeenAt: v.string(),
  push: v.optional(PushSubscriptionSchema),
});
export type Device = v.InferOutput<typeof DeviceSchema>;

/** A notification that is on some devices, and is to be withdrawn once it is answered. */
const PushedSchema = v.object({
  page: v.picklist(["agent", "review"]),
  id: v.string(),
  /** An agent's state, or the round of a review. */
  about: v.string(),
  devices: v.array(v.string()),
});
export type Pushed = v.InferOutput<typeof PushedSchema>;

const StateSchema = v.object({
  isOn: v.boolean(),
  port: v.optional(v.number()),
  addresses: v.array(v.string()),
  devices: v.array(DeviceSchema),
  pushed: v.array(PushedSchema),
  /** The key pair that signs push messages. */
  pushKeys: v.optional(v.object({ publicKey: v.string(), privateKey: v.string() })),
});
type State = v.InferOutput<typeof StateSchema>;

const OFF: State = { isOn: false, addresses: [], devices: [], pushed: [] };

export interface WebState {
  get(): State;
  /** The change is on disk before it counts. */
  update(change: Partial<State>): void;
  updateDevice(id: string, change: Partial<Device>): void;
}

export function openWebState(store: Store): WebState {
  const records = store.records("web", { format: RECORD_FORMATS.web, schema: StateSchema });
  let known: State | undefined;

  function get(): State {
    try {
      return (known ??= records.get(RECORD) ?? OFF);
    } catch (error) {
      // The store has set the damaged record aside and has reported it. Nobody is paired any more.
      if (errorCode(error) !== "damaged") throw error;
      return (known = OFF);
    }
  }

  function update(change: Partial<State>): void {
    const next = { ...get(), ...change };
    records.put(RECORD, next);
    known = next;
  }

  return {
    get,
    update,
    updateDevice: (id, change) =>
      update({
        devices: get().devices.map((device) => (device.id === id ? { ...device, ...change } : device)),
      }),
  };
}
