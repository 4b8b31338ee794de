/** A time limit for a request. `AbortSignal.timeout` is too new for the browsers that Burncard serves. */

/**
 * @template Result
 * @param {number} milliseconds
 * @param {(signal: AbortSignal) => Promise<Result>} work It should read the answer too, which can also stall.
 */
export async function patiently(milliseconds, work) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), milliseconds);
  try {
    return await work(patience.signal);
  } finally {
    clearTimeout(timer);
  }
}
