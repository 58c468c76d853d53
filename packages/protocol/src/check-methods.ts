/** The methods that run a diff's checks and give their results. */
import { CheckResultSchema, IdSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { absolutePath, callerEnvironment, type MethodDefinition } from "./row.ts";

const id = IdSchema;
const Results = v.object({ checks: v.array(CheckResultSchema) });

/** The repository is that of the Thread `id`, or else the one around `cwd`. */
const repository = { id: v.optional(id), cwd: v.optional(absolutePath) };

const ProposalSchema = v.object({
  root: v.string(),
  checks: v.array(
    v.object({
      name: v.string(),
      command: v.string(),
      timeoutMs: v.number(),
      returns: v.boolean(),
      isAllowed: v.boolean(),
    }),
  ),
  /** Names exactly these checks. */
  proposalId: v.string(),
  /** What is wrong with the checks in the settings. */
  warnings: v.array(v.string()),
});
export type CheckProposal = v.InferOutput<typeof ProposalSchema>;

export const checkMethods = {
  /** Gives the results of a Thread's checks, in the order of the settings. */
  "session.checks": {
    role: "owner",
    params: v.object({
      id,
      /** Waits this long for the checks that are under way to end. */
      waitMs: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(20_000)), 0),
    }),
    result: Results,
  },
  /** Starts a Thread's checks, unless they are running on its present text, and answers at once. */
  "session.runChecks": { role: "owner", params: v.object({ id, env: callerEnvironment }), result: Results },
  /** Ends the checks of a Thread that are under way. */
  "session.stopChecks": { role: "owner", params: v.object({ id }), result: Results },
  /** Adds the failed check of that `name`, or each failed check, to the feedback as a comment. A repeat adds nothing. */
  "session.commentOnChecks": {
    role: "owner",
    params: v.object({ id, name: v.optional(v.string()) }),
    result: v.object({ added: v.array(v.string()) }),
  },
  /** Gives an agent the failure that is on its way back to it, once. Only a retry under the same key gets it again. */
  "session.takeCheckReport": {
    role: "owner",
    params: v.object({ id, route: v.picklist(["command", "mcp"]) }),
    result: v.nullable(v.object({ id, text: v.string() })),
  },
  /** Gives the checks that a repository's own settings propose. */
  "session.proposedChecks": { role: "owner", params: v.object(repository), result: ProposalSchema },
  /** Allows the checks that `proposalId` names, and no others. With null, none is allowed. An agent is refused. */
  "session.allowChecks": {
    role: "owner",
    params: v.object({ ...repository, proposalId: v.nullable(v.string()) }),
    result: ProposalSchema,
  },
} as const satisfies Record<string, MethodDefinition>;
