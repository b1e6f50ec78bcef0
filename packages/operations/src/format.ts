const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
] as const;

export function formatSpan(seconds: number): string {
  const [unit, size] = UNITS.find(([, length]) => seconds >= 2 * length) ?? ["s", 1];
  return `${Math.round(seconds / size)} ${unit}`;
}

export function formatMoney(amount: number, currency = "USD"): string {
  // A cost below a cent must not read as nothing.
  const digits = amount > 0 && amount < 0.01 ? { maximumSignificantDigits: 2 } : {};
  const style = { style: "currency", currency, currencyDisplay: "code", ...digits } as const;
  return amount.toLocaleString("en-US", style).replace(/\s/, " ");
}
