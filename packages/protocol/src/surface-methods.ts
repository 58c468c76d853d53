/** The `herdr.*` and `ghostty.*` rows: the same four over each kind of handle. None checks that the Thread exists. */
import { GhosttyHandleSchema, HerdrHandleSchema, IdSchema } from "@cueloop/schema";
import * as v from "valibot";
import { Nothing } from "./row.ts";

const role = "owner";
const OneThread = v.object({ id: IdSchema });
const claim = { role, params: OneThread, result: v.boolean() } as const;
const release = { role, params: OneThread, result: Nothing } as const;

export const surfaceMethods = {
  "herdr.getThreadSurface": { role, params: OneThread, result: v.nullable(HerdrHandleSchema) },
  "herdr.setThreadSurface": {
    role,
    params: v.object({ id: IdSchema, ...HerdrHandleSchema.entries }),
    result: Nothing,
  },
  "herdr.claimThreadSurface": claim,
  "herdr.releaseThreadSurface": release,

  "ghostty.getThreadSurface": { role, params: OneThread, result: v.nullable(GhosttyHandleSchema) },
  "ghostty.setThreadSurface": {
    role,
    params: v.object({ id: IdSchema, ...GhosttyHandleSchema.entries }),
    result: Nothing,
  },
  "ghostty.claimThreadSurface": claim,
  "ghostty.releaseThreadSurface": release,
} as const;
