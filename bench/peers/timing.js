/**
 * The nanoseconds of one call: the median of the last five of ten batches, each
 * of at least 40 ms. The others warm up.
 * @param {() => void} call
 * @returns {number}
 */
export function perCall(call) {
  const batches = [];
  for (let calls = 1; batches.length < 10; ) {
    const start = performance.now();
    for (let i = 0; i < calls; i++) call();
    const took = performance.now() - start;
    if (took < 40) calls *= 2;
    else batches.push((took * 1e6) / calls);
  }
  return batches.slice(5).toSorted((a, b) => a - b)[2];
}
