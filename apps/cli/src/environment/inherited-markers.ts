import type { MarkedAgent } from "@cueloop/config/internal";
import { agentsAbove } from "@cueloop/signals";
import { callerSocketPath } from "@cueloop/tmux";
import { serverVariables } from "@cueloop/tmux/internal";

/** A tmux server that an agent started hands that agent's variables to every pane, also to the person's. */
export async function withoutInherited(marked: MarkedAgent[]): Promise<MarkedAgent[]> {
  // If the server does not answer, no marker counts as inherited.
  const inherited = await serverVariables(callerSocketPath()).catch((): string[] => []);
  const above = agentsAbove(process.pid).map(({ profile }) => profile.kind);
  return marked.filter(
    ({ kind, marker }) => !inherited.includes(`${marker}=${process.env[marker]}`) || above.includes(kind),
  );
}
