/** The part of OpenCode's plugin API that cueloop uses. OpenCode calls every export of a plugin's file as a Plugin. */

export type Part = { sessionID: string; messageID: string } & (
  | { type: "text"; text: string; synthetic?: boolean; time?: { end?: number } }
  | { type: "tool"; callID: string; tool: string; state: ToolState }
  | { type: "reasoning" | "file" | "step-start" | "step-finish" }
);

interface ToolState {
  status: "pending" | "running" | "completed" | "error";
  input: unknown;
  output?: string;
  error?: string;
}

export interface Message {
  id: string;
  sessionID: string;
  role: "user" | "assistant";
  summary?: unknown;
  error?: unknown;
  time: { completed?: number };
  tokens: { input: number; output: number; cache: { read: number; write: number } };
  cost: number;
}

type Dialog = `${"permission" | "question"}${"" | ".v2"}`;

/** OpenCode sends many other events, which cueloop ignores. */
export type Event =
  | { type: "session.created"; properties: { info: { id: string; parentID?: string } } }
  | { type: "session.idle"; properties: { sessionID: string } }
  | {
      type: "session.error";
      properties: { sessionID?: string; error?: { name: string; data?: { message?: string } } };
    }
  | { type: "message.updated"; properties: { info: Message } }
  | { type: "message.part.updated"; properties: { part: Part } }
  | { type: `${Dialog}.asked`; properties: { id: string } }
  | { type: `${Dialog}.${"replied" | "rejected"}`; properties: { requestID: string } };

interface Prompt {
  agent: string;
  model: unknown;
  variant?: string;
  parts: { type: "text"; text: string }[];
}

interface Client {
  session: { promptAsync(request: { path: { id: string }; body: Prompt }): Promise<{ error?: unknown }> };
}

export type Plugin = (context: { client: Client }) => Promise<{
  "chat.message"?(
    input: { sessionID: string; variant?: string },
    output: { message: Pick<Prompt, "agent" | "model">; parts: Part[] },
  ): Promise<void>;
  "tool.execute.before"?(call: { tool: string }): Promise<void>;
  event?(input: { event: Event }): Promise<void>;
}>;
