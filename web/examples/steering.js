// Which way the player wants to go on the screen: by WASD or the arrows, or toward a held pointer.
const held = new Set();
let pointer;

addEventListener('keydown', ({ code }) => held.add(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());
for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) {
  addEventListener(type, ({ buttons, target, clientX, clientY }) => {
    const steers = buttons === 1 && target instanceof HTMLCanvasElement;
    pointer = steers ? { x: clientX - innerWidth / 2, y: clientY - innerHeight / 2 } : undefined;
  });
}

const pressed = (...codes) => Number(codes.some((code) => held.has(code)));

/** Of unit length, or zero. Y is down. */
export function steering() {
  const { x, y } = pointer ?? {
    x: pressed('KeyD', 'ArrowRight') - pressed('KeyA', 'ArrowLeft'),
    y: pressed('KeyS', 'ArrowDown') - pressed('KeyW', 'ArrowUp'),
  };
  const length = Math.hypot(x, y) || 1;
  return { x: x / length, y: y / length };
}
