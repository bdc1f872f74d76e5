// Serves the page with Accept and Undo. The results and the baselines are read afresh for each load and decision.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { Results } from '../results/results.js';
import { describeFault, printable } from '../shared/fault-text.js';
import { sha256 } from '../shared/sha256.js';
import type { outcome } from '../wasm/operations.generated.js';
import type { Decided, PageData } from './data.js';
import { Decisions } from './decisions.js';
import { renderPage } from './html.js';
import { admit, Refusal, sendMedia, sendText } from './http.js';
import { findMedia, type Link, type Media } from './media.js';
import { describeRun } from './run-page.js';

/** A selector for a million snapshots fits. */
const MAX_BODY_BYTES = 1 << 18;
const DONE = { accept: 'accepted', undo: 'restored' };

/** Gives the page's link, and serves it until the process ends. */
export async function servePage(dirs: readonly string[]): Promise<string> {
  const token = randomBytes(18).toString('base64url');
  const site = new Site(dirs);
  const server = createServer(async (request, response) => {
    try {
      await site.answer(admit(request, token), request, response);
    } catch (error) {
      if (response.headersSent) response.destroy();
      else sendText(response, error instanceof Refusal ? error.status : 500, 'text/plain', describeFault(error));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/`;
}

class Site {
  readonly #dirs: readonly string[];
  readonly #decisions = new Decisions();
  /** A request never holds a file's path, only one of these URLs. */
  readonly #linked = new Map<string, Media>();

  constructor(dirs: readonly string[]) {
    this.#dirs = dirs;
  }

  async answer(path: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method === 'POST' && (path === 'accept' || path === 'undo')) {
      if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) {
        throw new Refusal(413, `A request must state its length, which is at most ${MAX_BODY_BYTES} bytes.`);
      }
      return sendText(response, 200, 'application/json', JSON.stringify(await this.#decide(path, await text(request))));
    }
    if (request.method !== 'GET' && request.method !== 'HEAD') throw new Refusal(405, 'This can only be read.');
    if (path === '') {
      const results = new Results(this.#dirs);
      results.requireSome();
      return sendText(response, 200, 'text/html', renderPage(await this.#describe(results)));
    }
    const linked = this.#linked.get(path);
    // It may have been replaced by a link since the page was made.
    const media = linked && findMedia(linked.folder, relative(linked.folder, linked.path));
    if (!media) throw new Refusal(404, 'This is not among the results.');
    return sendMedia(request, response, media);
  }

  readonly #link: Link = (media) => {
    const url = `files/${sha256(media.path).slice(0, 20)}`;
    this.#linked.set(url, media);
    return url;
  };

  async #describe(results: Results): Promise<PageData> {
    const data = await describeRun(results, this.#link);
    for (const snapshot of data.snapshots) {
      if (snapshot.accepted) snapshot.batch = this.#decisions.batchOf(snapshot.selector);
    }
    return data;
  }

  /** `selection` is the selector of a set, as `accept` takes it. */
  async #decide(action: keyof typeof DONE, selection: string): Promise<Decided> {
    const results = new Results(this.#dirs, { withoutRecordings: true });
    const review = await results.review({ choice: { patterns: [selection] } });
    if (!selection.startsWith(`${review.set}:`)) {
      throw new Refusal(409, 'The results have changed since this page was loaded. Nothing was written; reload it.');
    }
    const chosen = (review.chosen?.snapshots ?? []).map((index) => review.snapshots[index] as outcome.Snapshot);
    const tally: Pick<Decided, 'done' | 'refused'> = { done: 0, refused: [] };
    for (const [i, result] of this.#decisions[action](chosen).entries()) {
      const { name, baseline } = chosen[i] as outcome.Snapshot;
      if (result.action === 'refused') tally.refused.push({ name, reason: result.reason });
      else tally.done++;
      if (result.action === 'written') console.log(printable(`${DONE[action]} ${baseline}`));
    }
    const { outline, snapshots } = await this.#describe(results);
    return { ...tally, outline, snapshots };
  }
}
