export { type DeliveryStatus, deliveryStatus } from "./verdict/delivery-status.ts";
export { defaultOutcome } from "./verdict/verdict.ts";
