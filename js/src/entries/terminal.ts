export type { Mode, StepglassOptions, StepglassOptions as Options } from '../reporters/terminal/options.js';
export { StepglassReporter, StepglassReporter as default } from '../reporters/terminal/reporter.js';
