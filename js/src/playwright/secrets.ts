// The secrets that this process knows of. It needs no core, so a worker or a green run can ask for them.

/** Names are matched with an underscore at each end and between their words. */
const SECRET_NAME =
  /PASS(WOR)?D|PASS_?(PHRASE|CODE)|SECRET|TOKEN(?!IZ|S_)|CREDENTIAL|(API|ACCESS|PRIVATE)KEY|_(PASS|KEY|AUTH|PIN|T?OTP|PAT|JWT|COOKIE|BEARER|CV[VC])_|._(PWD?|CARD(_NUMBER)?)_|^_PW_$/;
/** These say something about a secret, and are none. */
const ABOUT_A_SECRET =
  /_(FILE|PATH|DIR|SOCK|UR[LI]|HOST|PORT|DOMAIN|ENDPOINT|NAME|USER(NAME)?|EMAIL|TYPE|MODE|METHOD|PROVIDER|HEADER|TTL|TIMEOUT|LENGTH|ENABLED|REQUIRED)_$|^_(GIT_CONFIG_KEY|NPM_PACKAGE)_|_(PUBLIC|CACHE)_KEY_/;
/** A password can belong to a user, as in `PASSWORD_ADMIN_USER`. */
const OF_A_USER = /^_(\w+_)?(PASSWORD|TOKEN)_(\w+_)?USER_$/;
const SETTING = /^(true|false|none|null|undefined|.{0,3})$/i;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/;

const learned = new Set<string>();

function hasSecretName(name: string): boolean {
  const words = `_${name.replace(/([a-z])([A-Z])/g, '$1_$2').replace(/\W/g, '_')}_`.toUpperCase();
  return SECRET_NAME.test(words) && (!ABOUT_A_SECRET.test(words) || OF_A_USER.test(words));
}

/** The values of variables with secret-like names, and the password of a URL in any variable. */
export function environmentSecrets(environment: NodeJS.ProcessEnv = process.env): string[] {
  return Object.entries(environment)
    .flatMap(([name, value = '']) => [hasSecretName(name) ? value.trim() : '', URL_PASSWORD.exec(value)?.[1] ?? ''])
    .filter((value) => !SETTING.test(value));
}

export function addSecrets(secrets: Iterable<string>): void {
  for (const secret of secrets) learned.add(secret);
}

/** What `addSecrets` was given, in order. The set only grows. */
export const addedSecrets: ReadonlySet<string> = learned;

/**
 * The environment's secrets as it is now, and in the runner also those that the run has shown so far.
 * Give them to the core, which knows their spellings and which are too common to seek.
 */
export function knownSecrets(): string[] {
  return [...new Set([...environmentSecrets(), ...learned])];
}
