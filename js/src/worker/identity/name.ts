import type { Rule } from '../../shared/options.js';

export const name: Rule = {
  expected: 'a string that is not blank',
  accepts: (value) => typeof value === 'string' && value.trim() !== '',
};
