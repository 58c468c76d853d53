/** Limits error codes to the catalogue. Only this repository's type check reads it, so the published types stay open. */
import "../packages/schema/src/error-codes.ts";

declare module "../packages/schema/src/error-codes.ts" {
  interface ErrorCodeRules {
    catalogueOnly: true;
  }
}
