import assert from 'node:assert/strict';

export const at = (x, z, y = 1.18) => ({ x, y, z });
export const standing = (x, z, fields) => ({ position: at(x, z, 0), ...fields });

export function near(value, expected, tolerance = 1e-4) {
  assert.ok(Math.abs(value - expected) <= tolerance, `${value} is not ${expected}`);
}

export function fails(work, code, message = /./) {
  assert.throws(work, { name: 'FoglineError', code, message });
}
