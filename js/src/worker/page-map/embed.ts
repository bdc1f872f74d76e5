import { knownSecrets } from '../../playwright/secrets.js';
import { callWithOutputs } from '../../wasm/call.js';
import type { pagemap } from '../../wasm/operations.generated.js';

/** Gives the file with its page map. Where it can have none, the file is unchanged and `note` says why. */
export function withPageMap(
  image: Buffer,
  collected: string,
  browser: Pick<pagemap.EmbedRequest, 'browser' | 'version' | 'platform'>,
): { image: Buffer; note?: string } {
  const request = { ...browser, secrets: knownSecrets() };
  const { response, outputs } = callWithOutputs('embedPageMap', request, [image, Buffer.from(collected)]);
  return { image: outputs[0] ?? image, ...(response.note && { note: response.note }) };
}
