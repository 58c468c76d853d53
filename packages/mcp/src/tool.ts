/** How a tool is declared and how it answers: its input is parsed with valibot, and a failure names its remedy. */
import { CueloopError, errorMessage } from "@cueloop/schema";
import { explainMissingModule } from "@cueloop/schema/internal";
import type { CallToolResult, McpServer, RequestId } from "@modelcontextprotocol/server";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";

export interface ToolCall {
  id: RequestId;
  /** Aborted when the caller cancels or leaves. */
  signal: AbortSignal;
  /** What the call says of its agent, as the variables that a command of that agent would have. */
  env: Record<string, string>;
}

/** All of Codex's conversations may share one server, so each call names its own. */
const CodexMeta = v.object({ threadId: v.string() });

interface Tool<Input extends v.GenericSchema> {
  title: string;
  description: string;
  input: Input;
  readOnly?: boolean;
  /** Text is passed on as it is, and anything else as JSON. */
  run(input: v.InferOutput<Input>, call: ToolCall): Promise<string | object>;
}

export const described = <T extends v.GenericSchema>(schema: T, description: string) =>
  v.pipe(schema, v.description(description));

export const ThreadId = described(v.pipe(v.string(), v.nonEmpty()), "The id that open_review gave, ses_…");

export function addTool<Input extends v.GenericSchema>(
  mcp: McpServer,
  name: string,
  tool: Tool<Input>,
): void {
  const { title, description, readOnly = false } = tool;
  const annotations = { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false };
  const inputSchema = toStandardJsonSchema<v.GenericSchema>(tool.input);
  mcp.registerTool(name, { title, description, inputSchema, annotations }, async (input, { mcpReq }) => {
    try {
      const { id, signal, _meta: meta } = mcpReq;
      const env: ToolCall["env"] = v.is(CodexMeta, meta) ? { CODEX_THREAD_ID: meta.threadId } : {};
      const result = await tool.run(input, { id, signal, env });
      return textResult(typeof result === "string" ? result : JSON.stringify(result));
    } catch (thrown) {
      const error = explainMissingModule(thrown);
      const hint = error instanceof CueloopError && error.hint;
      return { ...textResult([errorMessage(error), hint].filter(Boolean).join("\n")), isError: true };
    }
  });
}

const textResult = (text: string): CallToolResult => ({ content: [{ type: "text", text }] });
