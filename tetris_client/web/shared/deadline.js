// A time limit for a request. iOS 15 has no `AbortSignal.timeout`.

/** @param {number} milliseconds */
export function abortAfter(milliseconds) {
  const deadline = new AbortController();
  setTimeout(() => deadline.abort(), milliseconds);
  return deadline.signal;
}
