export type { KronikolReporterOptions } from '../reporters/kronikol/options.js';
export { KronikolReporter as default } from '../reporters/kronikol/reporter.js';
