/** A `problem` breaks something that is in use. A `warning` costs a feature, or is worth a look. */
export interface Finding {
  status: "ok" | "warning" | "problem";
  message: string;
  remedy: string | null;
}

export const ok = (message: string): Finding => ({ status: "ok", message, remedy: null });
export const warning = (message: string, remedy: string): Finding => ({ status: "warning", message, remedy });
export const problem = (message: string, remedy: string): Finding => ({ status: "problem", message, remedy });

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
