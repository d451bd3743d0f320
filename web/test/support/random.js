/** Seeded numbers in [low, high). */
export function seeded(seed) {
  let state = seed;
  return (low = 0, high = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0;
    return low + ((high - low) * mixed) / 2 ** 32;
  };
}
