import { command } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { warnOf } from "../io/output.ts";
import { VERSION } from "../environment/version.ts";
import { SERVER_FLAGS, serverOf } from "./panes/target.ts";

export const mcp = command({
  summary: "Serve reviews and the panes to an agent over MCP, on stdio",
  flags: SERVER_FLAGS,
  examples: ["claude mcp add cueloop -- cueloop mcp"],
  async run({ flags }) {
    const options = { ...serverOf(flags), version: VERSION, onError: warnOf };
    const { serveMcp } = await import("@cueloop/mcp");
    const { reviewHost } = await import("./mcp/review-host.ts");
    return withDaemon((client) =>
      serveMcp(client, { ...options, host: reviewHost(client, options.tmuxSocket) }),
    );
  },
});
