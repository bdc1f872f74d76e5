export type * from './core.js';
export { CoreError, compare, drawDiff, explain, scanDiff } from './core.js';
