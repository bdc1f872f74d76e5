import {
  boolean,
  checkValue,
  fromEnvironment,
  numberBetween,
  oneOf,
  type Rules,
  wholeNumber,
} from '../../shared/options.js';
import type { term } from '../../wasm/operations.generated.js';

export type Mode = term.Mode;

export interface StepglassOptions {
  /** How pictures are drawn. `auto` (the default) is blocks on a terminal, and nothing when piped or in CI. */
  mode?: Mode;
  /** How many pictures a run draws before it gives summaries only. Default 5. */
  maxImages?: number;
  /** The most rows that one picture takes. Default 16. */
  maxRows?: number;
  /** A terminal cell's height over its width. Default 2.1. */
  cellAspect?: number;
  /** Whether to leave run records for `stepglass accept` and `stepglass show`. Default true. */
  record?: boolean;
  /** Whether to add a table of the changes to GitHub's step summary. It needs `record`. Default true. */
  stepSummary?: boolean;
  /** Whether to leave out the call log of a screenshot failure whose causes were named. Default false. */
  foldCallLogs?: boolean;
  /** Whether to show secrets and typed text, in the terminal and in the records. Default false. */
  revealInput?: boolean;
  /** As in Playwright's `list` reporter. */
  printSteps?: boolean;
  /** As in Playwright's `list` reporter. */
  printFailuresInline?: boolean;
  /** As in Playwright's `list` reporter. */
  omitTags?: boolean;
}

export const DEFAULT_MAX_IMAGES = 5;

export const rules: Rules<StepglassOptions> = {
  mode: oneOf(...(['auto', 'blocks', 'kitty', 'iterm', 'sixel', 'off'] satisfies Mode[])),
  maxImages: wholeNumber(0),
  maxRows: wholeNumber(1),
  cellAspect: numberBetween(0.25, 8),
  record: boolean,
  stepSummary: boolean,
  foldCallLogs: boolean,
  revealInput: boolean,
  printSteps: boolean,
  printFailuresInline: boolean,
  omitTags: boolean,
};

export function modeFromEnvironment(): Mode | undefined {
  const found = fromEnvironment('STEPGLASS_MODE', 'OCELLI_MODE');
  if (found) checkValue('stepglass', found.name, found.value, rules.mode);
  return found?.value as Mode | undefined;
}
