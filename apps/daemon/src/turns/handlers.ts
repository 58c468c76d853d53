/** The `turn.*` methods. Nothing that drives an agent is loaded until one of them needs it. */
import type { Handlers } from "../handler.ts";
import type { TurnService, TurnServiceOptions } from "./turn-service.ts";

export interface Turns extends Pick<TurnService, "live" | "canResume" | "send"> {
  handlers: Handlers<"turn">;
  /** The listener is called when what `live` returns may have changed. */
  subscribe(listener: () => void): void;
  hasWork(): boolean;
  close(): void;
}

export function openTurns(options: Omit<TurnServiceOptions, "onChange">): Turns {
  let loading: Promise<TurnService> | undefined;
  let loaded: TurnService | undefined;
  let closed = false;
  const listeners: (() => void)[] = [];
  const onChange = () => listeners.forEach((listener) => listener());
  const service = () =>
    (loading ??= import("./turn-service.ts").then(({ TurnService }) => {
      loaded = new TurnService({ ...options, onChange });
      if (closed) loaded.close();
      return loaded;
    }));

  return {
    handlers: {
      "turn.start": async (request, call) => (await service()).start(request, call),
      "turn.read": async ({ turnId }) => (await service()).read(turnId),
      "turn.cancel": async ({ turnId }) => (await service()).cancel(turnId),
      "turn.list": async ({ inactive }) => (loading || inactive > 0 ? (await service()).list(inactive) : []),
      "turn.stop": async ({ id }) => (await service()).stop(id),
      "turn.attach": async ({ id, ...size }, { caller }) => (await service()).attach(caller, id, size),
      "turn.output": async (_, { caller }) => (await service()).viewerOf(caller).read(),
      "turn.input": async ({ data }, { caller }) => (await service()).viewerOf(caller).write(data),
      "turn.resize": async (size, { caller }) => (await service()).viewerOf(caller).resize(size),
    },
    live: () => loaded?.live() ?? [],
    canResume: (id) => loaded?.canResume(id) ?? false,
    send: async (id, prompt) => (await service()).send(id, prompt),
    subscribe: (listener) => void listeners.push(listener),
    hasWork: () => loaded?.hasWork ?? false,
    close() {
      closed = true;
      loaded?.close();
    },
  };
}
