const UNIT_SECONDS: Readonly<Record<string, number>> = { "": 1, s: 1, m: 60, h: 3600, d: 86_400 };

export const DURATION_PATTERN = /^(\d+(?:\.\d+)?) ?([smhd]?)$/;
export const DURATION_FORMS = "seconds, or a duration such as 90s, 10m or 2h";

/** Seconds, from a number or from `90s`, `10m`, `2h` or `7d`. */
export function parseDuration(value: string | number): number | undefined {
  if (typeof value === "number") return Number.isFinite(value) && value >= 0 ? value : undefined;
  const [, amount, unit = ""] = DURATION_PATTERN.exec(value) ?? [];
  return amount === undefined ? undefined : Number(amount) * (UNIT_SECONDS[unit] ?? 1);
}
