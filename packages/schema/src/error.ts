import type { AllowedErrorCode } from "./error-codes.ts";

/**
 * A failure that a person can act on: a stable `code` for programs, a `message` that names the cause, and a
 * `hint` that gives the remedy. Anything else that is thrown is a bug.
 */
export class CueloopError extends Error {
  override name = "CueloopError";
  readonly code: AllowedErrorCode;
  readonly hint: string | undefined;

  constructor(code: AllowedErrorCode, message: string, options: { hint?: string; cause?: unknown } = {}) {
    super(message, options);
    this.code = code;
    this.hint = options.hint;
  }
}

/** Returns the `code` of a system error (`ENOENT`) or of a CueloopError, and undefined for anything else. */
export function errorCode(error: unknown): AllowedErrorCode | undefined {
  const code = typeof error === "object" && error !== null && "code" in error ? error.code : undefined;
  return typeof code === "string" ? (code as AllowedErrorCode) : undefined;
}

export function hasErrorCode(error: unknown, ...codes: AllowedErrorCode[]): boolean {
  return codes.some((code) => code === errorCode(error));
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An upgrade removes the bundle's files, also those that a running command has yet to load. Other errors pass through. */
export function explainMissingModule(error: unknown): unknown {
  if (errorCode(error) !== "MODULE_NOT_FOUND") return error;
  return new CueloopError("upgraded", "cueloop was upgraded or removed while it ran.", {
    hint: "Start it again. If that fails too, install cueloop again.",
    cause: error,
  });
}
