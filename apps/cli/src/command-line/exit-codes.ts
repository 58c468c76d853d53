export const EXIT = {
  success: 0,
  failure: 1,
  usage: 2,
  changesRequested: 3,
  personNeeded: 4,
  timedOut: 124,
  interrupted: 130,
} as const;
