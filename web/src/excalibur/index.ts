export { FogExplorerComponent } from './explorer.js';
export type { FogLayerOptions } from './fog-layer.js';
export { FOW, type FOWOptions } from './fow.js';
export type { FogMap, FogTile } from './maps.js';
