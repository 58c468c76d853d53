/** The verbs for Bindings and Deliveries. */
import { command, usageError } from "../../command.ts";
import { printJson } from "../../io/output.ts";
import { threadIdOf } from "../../review/thread-name.ts";
import { connectAs, JSON_FLAG, printCall, ROLE_FLAGS } from "./call.ts";

export const bindHarness = command({
  summary: "Bind a review to an adapter's session, which then fetches its deliveries",
  args: ["REVIEW"],
  flags: {
    harness: { value: "NAME", help: "the kind of agent" },
    "harness-session-id": { value: "ID", help: "that agent's own session" },
    ...ROLE_FLAGS,
  },
  examples: ["cueloop session bind-harness $id --harness pi --harness-session-id $PI_SESSION_ID"],
  run({ flags, args: [threadId = ""] }) {
    const { harness, "harness-session-id": harnessSessionId } = flags;
    if (!harness || !harnessSessionId) {
      throw usageError(
        "A binding needs --harness and --harness-session-id.",
        "To bind a pane, use bind-pane.",
      );
    }
    return printCall(flags, "harness.bind", { threadId, harness, harnessSessionId });
  },
});

export const bindPane = command({
  summary: "Point a review at a pane, or at any other agent; feedback that has not arrived goes there",
  args: ["REVIEW", "AGENT"],
  flags: JSON_FLAG,
  examples: ["cueloop session bind-pane $id %12", "cueloop session bind-pane $id codex"],
  async run({ args: [name = "", agent = ""] }) {
    const { pointThread } = await import("../../review/binding.ts");
    printJson(
      await connectAs({}, async (client) => pointThread(client, await threadIdOf(client, name), agent)),
    );
  },
});

export const pendingDeliveries = command({
  summary: "Print a binding's deliveries that are not acknowledged, oldest first",
  args: ["BINDING"],
  flags: ROLE_FLAGS,
  examples: ["cueloop session pending-deliveries bind_3f9c2d1e0b7a4c5d"],
  run: ({ flags, args: [bindingId = ""] }) => printCall(flags, "delivery.pending", { bindingId }),
});

export const acknowledgeDelivery = command({
  summary: "Confirm that a delivery has arrived",
  args: ["DELIVERY"],
  flags: ROLE_FLAGS,
  examples: ["cueloop session acknowledge-delivery del_3f9c2d1e0b7a4c5d"],
  run: ({ flags, args: [deliveryId = ""] }) => printCall(flags, "delivery.acknowledge", { deliveryId }),
});

export const resend = command({
  summary: "Send a review's feedback to its agent again",
  args: ["REVIEW"],
  flags: JSON_FLAG,
  examples: ["cueloop session resend $id"],
  run: ({ args: [threadId = ""] }) => printCall({}, "delivery.resend", { threadId }),
});
