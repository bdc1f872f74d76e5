// Hides the run's secrets in what the terminal reporter prints. Colours stay, and so does other typed text.
import type { TestError } from '@playwright/test/reporter';
import { call } from '../wasm/call.js';
import { mayShowSecret, noticeError, runSecrets } from './run-secrets.js';

/** A cheap look for what the core would know as a secret by its shape or its name. */
const MAY_LOOK_SECRET = new RegExp(
  [
    /\b(?=[a-z_-]{0,40}\d)[\w-]{0,12}[a-z\d]{18}/,
    /\beyJ|\bBearer \w/,
    /:\/\/[^\s/]{1,200}@/,
    /(pass|pw|secret|token|key|auth|cookie|otp|pin)\w{0,20}\W{0,8}[:=] ?(\S{0,8}['"]|\S{8})/,
    /[?&#][\w-]{0,20}(pass|secret|token|key|auth|code|sig|session)\w{0,20}=/,
    /\/(reset|verif|confirm|invit|activat|magic)[\w-]{0,20}\/\w/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

/** For rows and for tests' own output. It loads the core only for a text that may hold a secret. */
export function maskLive(text: string): string {
  return mayShowSecret(text) || MAY_LOOK_SECRET.test(text) ? maskFailure(text) : text;
}

/** Give `error` where it belongs to no test. */
export function maskFailure(text: string, error?: TestError): string {
  if (error) noticeError(error);
  const secrets = runSecrets();
  try {
    return call('maskTexts', { secrets, texts: [text] }).texts[0] as string;
  } catch {
    // With a broken core, a failure must still be printed.
    return secrets.reduce((masked, secret) => (secret ? masked.replaceAll(secret, '•••') : masked), text);
  }
}
