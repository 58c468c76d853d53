import { randomBytes } from "node:crypto";
import { sha256 } from "@cueloop/store/internal";

/** 128 bits cannot be guessed, and keep a link's QR code small. */
export const newSecret = (bytes = 16) => randomBytes(bytes).toString("base64url");

/** A secret is kept and looked up only by its hash, so neither the store nor the time of a look-up gives it away. */
export const hashOf = (secret: string) => sha256(secret);
