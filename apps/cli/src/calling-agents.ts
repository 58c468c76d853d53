/** Tells an agent's command from a person's. An agent's may have a terminal too, as in Gemini CLI. */
import { type MarkedAgent, markedAgents } from "@cueloop/config/internal";

let known: Promise<MarkedAgent[]> | undefined;

/** Resolves to the agents that this command runs under. */
export function callingAgents(): Promise<MarkedAgent[]> {
  const marked = markedAgents(process.env);
  return (known ??=
    marked.length > 0 && process.env.TMUX ? withoutInherited(marked) : Promise.resolve(marked));
}

/** A tmux server that an agent started hands that agent's variables to every pane, also to the person's. */
async function withoutInherited(marked: MarkedAgent[]): Promise<MarkedAgent[]> {
  const { isatty } = await import("node:tty");
  if (![0, 1, 2].some((descriptor) => isatty(descriptor))) return marked;
  const [{ callerSocketPath }, { serverVariables }, { agentsAbove }] = await Promise.all([
    import("@cueloop/tmux"),
    import("@cueloop/tmux/internal"),
    import("@cueloop/signals"),
  ]);
  // A server that does not answer has nothing to say for the person.
  const inherited = await serverVariables(callerSocketPath()).catch((): string[] => []);
  const above = agentsAbove(process.pid).map(({ profile }) => profile.kind);
  return marked.filter(
    ({ kind, marker }) => !inherited.includes(`${marker}=${process.env[marker]}`) || above.includes(kind),
  );
}
