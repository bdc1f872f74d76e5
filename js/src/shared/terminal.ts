import { modeFromEnvironment, type StepglassOptions } from '../reporters/terminal/options.js';
import type { term } from '../wasm/operations.generated.js';

const isOff = (value: string | undefined): boolean => value === '0' || value === 'false';

/** Standard output as it is now, read by Playwright's rules so that both agree. Throws on a wrong mode variable. */
export function detectTerminal({ mode, maxRows, cellAspect }: StepglassOptions = {}): term.Terminal {
  const { PLAYWRIGHT_FORCE_TTY: forced, FORCE_COLOR, DEBUG_COLORS, NO_COLOR } = process.env;
  const isTTY = forced ? !isOff(forced) : Boolean(process.stdout.isTTY);
  const forcedColumns = forced === '1' ? 0 : Number.parseInt(forced ?? '', 10);
  const colorsOff = isOff(FORCE_COLOR) || isOff(DEBUG_COLORS) || Boolean(NO_COLOR);
  const announced = ['CI', 'COLORTERM', 'FORCE_COLOR', 'TERM', 'TMUX'].map((name) => [name, process.env[name]]);
  return {
    mode: modeFromEnvironment() ?? mode,
    columns: isTTY ? forcedColumns || process.stdout.columns || 100 : 0,
    isTTY,
    colors: !colorsOff && (isTTY || Boolean(FORCE_COLOR || DEBUG_COLORS)),
    environment: Object.fromEntries(announced),
    maxRows: maxRows && Math.min(maxRows, Number.MAX_SAFE_INTEGER),
    cellAspect,
  };
}
