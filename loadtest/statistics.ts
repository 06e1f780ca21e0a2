export function round(value: number, digits: number): number {
  return Number(value.toFixed(digits));
}

/** The least value that `share` of them do not exceed, to two decimals; 0 if there are none. */
export function percentile(values: readonly number[], share: number): number {
  return round(Float64Array.from(values).sort()[Math.ceil(share * values.length) - 1] ?? 0, 2);
}

/** Of an even number of values, it is halfway between the middle two. */
export function median(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return round(((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2, 2);
}

/** As `percentile`, of whole numbers given as how often each occurred. */
export function histogramPercentile(counts: readonly number[], share: number): number {
  let left = Math.ceil(share * sum(counts));
  for (const [value, count] of counts.entries()) {
    left -= count;
    if (left <= 0) return value;
  }
  return 0;
}

/** Of the least-squares line through the points; 0 if there is none. */
export function slope(points: readonly (readonly [number, number])[]): number {
  const meanX = sum(points.map(([x]) => x)) / points.length;
  const spread = sum(points.map(([x]) => (x - meanX) ** 2));
  return spread > 0 ? sum(points.map(([x, y]) => (x - meanX) * y)) / spread : 0;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
