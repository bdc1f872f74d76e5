/** Each holds a batch of masked calls as NDJSON. Playwright's reports hide a name that starts with an underscore. */
export const CALLS_ATTACHMENT = '_stepglass-calls';
