import * as option from '../../shared/options.js';
import type { DiffDeckReporterOptions } from './types.js';

export const RECORDINGS_PATH = '/api/products/ui-review/recordings';

/** Where videos go. */
export interface Destination {
  url: URL;
  token: string;
  timeoutMs: number;
}

export interface RunSettings {
  options: DiffDeckReporterOptions & option.PlaywrightOptions;
  /** There is none in write mode. */
  destination: Destination | undefined;
  token: string | undefined;
  branch: string | undefined;
  commit: string | undefined;
}

const OWNER = 'stepglass/diffdeck';

export const rules: option.Rules<DiffDeckReporterOptions> = {
  mode: option.oneOf('upload', 'write'),
  host: {
    expected: 'an http or https URL without a query, such as https://diffdeck.ai',
    accepts: (value) => typeof value === 'string' && /^https?:\/\/[^/?#][^?#]*$/i.test(value) && URL.canParse(value),
    // It can hold a proxy's password.
    secret: true,
  },
  token: {
    expected: 'a string of printable ASCII characters',
    accepts: (value) => typeof value === 'string' && /^[ -~]*$/.test(value.trim()),
    secret: true,
  },
  branch: option.string,
  commitSha: option.string,
  stepCategories: option.strings,
  quiet: option.boolean,
  align: option.oneOf('video', 'test-start'),
  revealInput: option.boolean,
  uploadTimeout: option.wholeNumber(1, 3_600_000),
};

const variables = {
  mode: ['DIFFDECK_MODE'],
  host: ['DIFFDECK_HOST'],
  token: ['DIFFDECK_TOKEN'],
  branch: ['DIFFDECK_BRANCH', 'GITHUB_HEAD_REF', 'GITHUB_REF_NAME', 'CI_COMMIT_REF_NAME', 'GIT_BRANCH'],
  commitSha: ['DIFFDECK_COMMIT', 'GITHUB_SHA', 'CI_COMMIT_SHA', 'GIT_COMMIT'],
};

/** The option, else the first of its variables that is not blank. Throws if that variable is wrong. */
export function setting(options: DiffDeckReporterOptions, name: keyof typeof variables): string | undefined {
  if (options[name] !== undefined) return options[name];
  const variable = option.fromEnvironment(...variables[name]);
  if (variable) option.checkValue(OWNER, variable.name, variable.value, rules[name]);
  return variable?.value;
}

/** Throws on a wrong option. `null` counts as not set. */
export function checkedOptions<Options extends DiffDeckReporterOptions>(given: Options): Options {
  const options = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)) as Options;
  option.checkOptions<DiffDeckReporterOptions>(OWNER, options, rules);
  return options;
}

export function recordingsUrl(host: string): URL {
  return new URL(host.trim().replace(/\/+$/, '') + RECORDINGS_PATH);
}

/** There is none without a token. */
export function findDestination(options: DiffDeckReporterOptions): Destination | undefined {
  const url = recordingsUrl(setting(options, 'host') ?? 'https://diffdeck.ai');
  const token = setting(options, 'token')?.trim();
  return token ? { url, token, timeoutMs: options.uploadTimeout ?? 30_000 } : undefined;
}
