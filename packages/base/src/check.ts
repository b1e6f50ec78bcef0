/** One line of a diagnosis. Unless it passes, its detail says how to fix it. */
export interface Check {
  id: string;
  status: "pass" | "warn" | "fail";
  detail: string;
}

export const pass = (id: string, detail: string): Check => ({ id, status: "pass", detail });
export const warn = (id: string, detail: string): Check => ({ id, status: "warn", detail });
export const fail = (id: string, detail: string): Check => ({ id, status: "fail", detail });

/** Passes with the words `fine`, unless there are faults. */
export const checkFrom = (id: string, faults: readonly string[], fine: string, otherwise = fail): Check =>
  faults.length > 0 ? otherwise(id, faults.join("\n")) : pass(id, fine);

export const worstStatus = (statuses: readonly Check["status"][]): Check["status"] =>
  (["fail", "warn"] as const).find((level) => statuses.includes(level)) ?? "pass";
