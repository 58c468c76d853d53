import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";

const REMEDIES: Record<string, string> = {
  ENOSPC: "Free some disk space, then try again.",
  EDQUOT: "Free some of your disk quota, then try again.",
  EACCES: "Make it yours with chown and chmod, then try again.",
  EPERM: "Make it yours with chown and chmod, then try again.",
  EROFS: "The file system is read-only. Use a folder on one that can be written.",
};

export function diskError(verb: string, file: string, cause: unknown): CueloopError {
  return new CueloopError("disk_failed", `Could not ${verb} ${file}: ${errorMessage(cause)}`, {
    hint: REMEDIES[errorCode(cause) ?? ""] ?? "Check the disk and that folder, then try again.",
    cause,
  });
}

export function newerFormatError(file: string, found: number, known: number): CueloopError {
  return new CueloopError(
    "newer_format",
    `${file} is in format ${found}; this version reads up to ${known}.`,
    {
      hint: "Upgrade cueloop. The file was left as it is.",
    },
  );
}
