import * as v from "valibot";
import { IdSchema } from "./annotation.ts";

/** Which agent a Thread answers to. */
export const BindingSchema = v.object({
  id: IdSchema,
  threadId: IdSchema,
  harness: v.string(),
  harnessSessionId: v.string(),
  createdAt: v.string(),
  approvedRetryMessageId: v.optional(v.string()),
});
export type Binding = v.InferOutput<typeof BindingSchema>;

/** One Message on its way to a Binding's agent. */
export const DeliverySchema = v.object({
  id: IdSchema,
  messageId: IdSchema,
  bindingId: IdSchema,
  status: v.picklist(["pending", "acknowledged"]),
  createdAt: v.string(),
  acknowledgedAt: v.optional(v.string()),
});
export type Delivery = v.InferOutput<typeof DeliverySchema>;
