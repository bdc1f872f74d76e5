import { boolean, checkOptions, oneOf, type Rule } from '../../shared/options.js';
import type { kronikol } from '../../wasm/operations.generated.js';
import { name } from '../../worker/identity/name.js';

export interface KronikolReporterOptions {
  /** Relative to the configuration file. Default: `kronikol-results`. */
  outputDir?: string;
  /** `raw` keeps Playwright's wording. Default: `trimmed`. */
  labels?: 'trimmed' | 'raw';
  /** Who acts in a diagram. Default: `User`. */
  callerName?: string;
  /** What the user acts on. Backend calls nest under an action when this is their caller's name. Default: `web`. */
  serviceName?: string;
  /** Turns masking off, and keeps every trace. */
  revealInput?: boolean;
  /** Named URLs on every scenario. `{testId}` and `{playwrightTestId}` are filled in. */
  links?: Record<string, string>;
}

const isLink = (url: unknown): boolean =>
  typeof url === 'string' && /^https?:\/\/([^{}]|\{(testId|playwrightTestId)\})+$/i.test(url);

const links: Rule = {
  expected: 'an object of names and http(s) URLs, whose only placeholders are {testId} and {playwrightTestId}',
  accepts: (value) => value?.constructor === Object && Object.values(value as object).every(isLink),
};

export function readOptions(options: KronikolReporterOptions): kronikol.Options {
  checkOptions('stepglass/kronikol', options, {
    outputDir: name,
    labels: oneOf('trimmed', 'raw'),
    callerName: name,
    serviceName: name,
    revealInput: boolean,
    links,
  });
  const { labels, callerName, serviceName, revealInput } = options;
  const named = Object.entries(options.links ?? {}).map(([name, url]) => ({ name, url }));
  return { labels, callerName, serviceName, revealInput, links: named };
}
