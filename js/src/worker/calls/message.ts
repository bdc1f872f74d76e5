// The headers and body of a request or a response, as `calls: 'bodies'` records them.
import type { calls } from '../../wasm/operations.generated.js';

/** A larger body is not read. */
export const MAX_BODY_BYTES = 8 << 20;
/** Twice what the core keeps, so that a secret across its cut is still whole when it is sought. */
const KEPT_CHARS = 131_072;
const TEXT_TYPE = /^text\/(?!event-stream)|^[^;]*[/+-](json|ndjson|xml|graphql|javascript|urlencoded)\s*(;|$)/i;

type Headers = Record<string, string | string[] | undefined>;

export function hasTextBody(headers: Headers): boolean {
  const headerNamed = (wanted: string): string =>
    String(Object.entries(headers).find(([name]) => name.toLowerCase() === wanted)?.[1]);
  return TEXT_TYPE.test(headerNamed('content-type')) && !/^attachment/i.test(headerNamed('content-disposition'));
}

export function messageOf(headers: Headers, body?: Buffer | null): calls.Message {
  const text = body && body.length <= MAX_BODY_BYTES && hasTextBody(headers) ? body.toString() : undefined;
  return {
    headers: Object.entries(headers).flatMap(([name, values = []]) =>
      [values].flat().map((value) => ({ name, value: String(value) })),
    ),
    body: text?.slice(0, KEPT_CHARS),
    length: text?.length,
  };
}
