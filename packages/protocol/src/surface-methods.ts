/** The `herdr.*` and `ghostty.*` rows: the same four over each kind of handle. None checks that the Thread exists. */
import { GhosttyHandleSchema, HerdrHandleSchema } from "@cueloop/schema";
import { IdSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { EmptyObject } from "./row.ts";

const role = "owner";
const OneThread = v.object({ id: IdSchema });
const claim = { role, params: OneThread, result: v.boolean() } as const;
const release = { role, params: OneThread, result: EmptyObject } as const;

export const surfaceMethods = {
  /** Gives the handle of a Thread's Surface in herdr, or null. */
  "herdr.getThreadSurface": { role, params: OneThread, result: v.nullable(HerdrHandleSchema) },
  /** Keeps that handle. */
  "herdr.setThreadSurface": {
    role,
    params: v.object({ id: IdSchema, ...HerdrHandleSchema.entries }),
    result: EmptyObject,
  },
  /** True if the caller may now open a Surface in herdr. A claim lapses after about a minute. */
  "herdr.claimThreadSurface": claim,
  /** Gives up the claim. The handle stays. */
  "herdr.releaseThreadSurface": release,

  /** Gives the handle of a Thread's Surface in Ghostty, or null. */
  "ghostty.getThreadSurface": { role, params: OneThread, result: v.nullable(GhosttyHandleSchema) },
  /** Keeps that handle. */
  "ghostty.setThreadSurface": {
    role,
    params: v.object({ id: IdSchema, ...GhosttyHandleSchema.entries }),
    result: EmptyObject,
  },
  /** True if the caller may now open a Surface in Ghostty. A claim lapses after about a minute. */
  "ghostty.claimThreadSurface": claim,
  /** Gives up the claim. The handle stays. */
  "ghostty.releaseThreadSurface": release,
} as const;
