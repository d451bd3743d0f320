export { checkKeyLights, publishTelemetry, type TelemetrySources } from './diagnostics.js';
export { type FogFrame, FogOverlay, type FogOverlayOptions, rayBudget } from './fog-overlay.js';
export { boxFrom, cylinderFrom } from './obstacles.js';
export { setRevealed } from './reveal.js';
