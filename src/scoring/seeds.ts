/** The mean of some values and, of two or more, their sample standard deviation. */
export interface Summary {
  mean: number;
  spread?: number;
}

export interface PairedTest {
  pairs: number;
  /** The mean of the differences. */
  difference: number;
  /** Absent for one pair, and for differences that are all the same: there is no variance to test against. */
  t?: number;
  /** Two-sided. */
  p?: number;
}

/** Far below any real difference between two scores, and above what rounding leaves. */
const NO_SPREAD = 1e-9;

export function summarise(values: readonly number[]): Summary | undefined {
  if (values.length === 0) return undefined;
  const mean = values.reduce((total, value) => total + value) / values.length;
  const squares = values.reduce((total, value) => total + (value - mean) ** 2, 0);
  return values.length === 1 ? { mean } : { mean, spread: Math.sqrt(squares / (values.length - 1)) };
}

/** Student's t-test on the differences within pairs, such as two systems' scores at each seed. */
export function pairedTest(differences: readonly number[]): PairedTest | undefined {
  const summary = summarise(differences);
  if (!summary) return undefined;
  const { mean: difference, spread = 0 } = summary;
  const pairs = differences.length;
  if (spread < NO_SPREAD) return { pairs, difference };
  const t = difference / (spread / Math.sqrt(pairs));
  return { pairs, difference, t, p: Math.max(0, 1 - within(Math.abs(t), pairs - 1)) };
}

/**
 * P(|T| < t), which is a finite series for whole degrees of freedom. With a = atan(t / sqrt(degrees)):
 *   even: sin a (1 + 1/2 cos² a + 1·3/(2·4) cos⁴ a + ...)
 *   odd:  2/π (a + sin a (cos a + 2/3 cos³ a + ...)),  both up to the power degrees - 2.
 */
function within(t: number, degrees: number): number {
  const angle = Math.atan(t / Math.sqrt(degrees));
  const odd = degrees % 2;
  let term = Math.cos(angle) ** odd;
  let series = 0;
  for (let power = odd; power <= degrees - 2; power += 2) {
    series += term;
    term *= ((power + 1) / (power + 2)) * Math.cos(angle) ** 2;
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}
