export function round(value: number, digits: number): number {
  return Number(value.toFixed(digits));
}

/** The least value that `share` of them do not exceed, to two decimals; 0 if there are none. */
export function percentile(values: readonly number[], share: number): number {
  return round(Float64Array.from(values).sort()[Math.ceil(share * values.length) - 1] ?? 0, 2);
}
