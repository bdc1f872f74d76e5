import type { Rule } from '../../shared/options.js';
import { name } from '../identity/name.js';
import { hostOf } from '../identity/stamp.js';

export interface CallOptions {
  /** Records the test's calls for Kronikol's diagram. `'bodies'` adds their headers and text bodies. Default: `false`. */
  calls?: boolean | 'bodies';
  /** By origin, a service's name in the diagram, or `false` to leave its calls out. The default name is the host. */
  services?: Readonly<Record<string, string | false>>;
}

export const calls: Rule = {
  expected: "true, false or 'bodies'",
  accepts: (value) => typeof value === 'boolean' || value === 'bodies',
};

export const services: Rule = {
  expected: "a map from origins to names or false, such as { 'https://api.example.com': 'shop-api' }",
  accepts: (value) =>
    typeof value === 'object' &&
    value !== null &&
    [Object.prototype, null].includes(Object.getPrototypeOf(value)) &&
    Object.entries(value).every(([origin, given]) => hostOf(origin) && (given === false || name.accepts(given))),
};
