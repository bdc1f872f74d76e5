// Chromium copies a paused request's whole Blob into the protocol, at up to seven times its size, and no pattern
// can select by size. So pages tell us before they send a large one, and we let it by.
import type { BrowserContext, Frame, Page, Worker } from '@playwright/test';
import { unreported } from '../../../playwright/client-internals.js';
import { attach, nothing } from './sources.js';
import { giveUploadNotices, type UploadNotice } from './upload-notices.js';

const BINDING = '__stepglassUpload';
const LARGE_BYTES = 16 << 20;
const SCRIPT = `(${giveUploadNotices})(${JSON.stringify({ binding: BINDING, limit: LARGE_BYTES })})`;

/** Playwright has no bindings in workers. This runs in one, and gives the function that waits for its next notice. */
function openMailbox(binding: string): () => Promise<UploadNotice> {
  const notices: [notice: UploadNotice, answer: () => void][] = [];
  let arrived: (() => void) | undefined;
  let answerLast: (() => void) | undefined;
  const tell = (notice: UploadNotice): Promise<void> =>
    new Promise((answer) => {
      notices.push([notice, answer]);
      arrived?.();
    });
  Reflect.set(globalThis, binding, tell);
  return async () => {
    answerLast?.();
    if (notices.length === 0) await new Promise<void>((resolve) => (arrived = resolve));
    const [notice, answer] = notices.shift() as (typeof notices)[number];
    answerLast = answer;
    return notice;
  };
}

export class Uploads {
  #underWay: { sender: Frame | Worker; url: string }[] = [];
  readonly #beside = new Set<string>();
  readonly #onChange: () => Promise<void>;

  constructor(onChange: () => Promise<void>) {
    this.#onChange = onChange;
  }

  /** While an upload is under way, the only script requests that may be paused. A redirect could take it to any other. */
  get onlyUrls(): string[] | undefined {
    if (this.#underWay.length === 0) return undefined;
    return [...this.#beside].filter((url) => !this.#underWay.some((upload) => upload.url === url));
  }

  async watch(context: BrowserContext): Promise<void> {
    const watchWorker = (worker: Worker): void => void unreported(worker, () => this.#listenTo(worker)).catch(nothing);
    const watchPage = (page: Page): void => {
      const forget = (isGone: (sender: Frame | Worker) => boolean): void => void this.#end(isGone).catch(nothing);
      const forgetFrame = (frame: Frame): void => forget((sender) => sender === frame);
      const forgetPage = (): void => forget((sender) => 'page' in sender && sender.page() === page);
      const onNavigated = async (frame: Frame): Promise<void> => {
        if (!this.#underWay.some(({ sender }) => sender === frame)) return;
        // `pushState` leaves the document, and so its upload, in place.
        if (!(await unreported(frame, () => frame.evaluate(`${BINDING}.isUploading()`)).catch(nothing)))
          forgetFrame(frame);
      };
      page.on('framenavigated', onNavigated).on('framedetached', forgetFrame);
      page.on('close', forgetPage).on('crash', forgetPage).on('worker', watchWorker);
      page.workers().forEach(watchWorker);
    };
    const openPages = context.pages();
    openPages.forEach(watchPage);
    context.on('page', watchPage).on('serviceworker', watchWorker);
    await Promise.all([
      context.exposeBinding(BINDING, ({ frame }, notice: UploadNotice) => this.#note(frame, notice)),
      context.addInitScript(SCRIPT),
    ]);
    for (const page of openPages) await (await attach(page))?.session.send('Runtime.evaluate', { expression: SCRIPT });
  }

  /** Ends by failing, when the worker stops. */
  async #listenTo(worker: Worker): Promise<void> {
    const mailbox = await worker.evaluateHandle<() => Promise<UploadNotice>>(
      `(() => { const next = (${openMailbox})('${BINDING}'); ${SCRIPT}; return next; })()`,
    );
    try {
      for (;;) await this.#note(worker, await mailbox.evaluate((next) => next()));
    } finally {
      await this.#end((sender) => sender === worker);
    }
  }

  async #note(sender: Frame | Worker, notice: UploadNotice): Promise<void> {
    const url = notice.url.split('#')[0] as string;
    if (notice.kind === 'upload') this.#underWay.push({ sender, url });
    else if (notice.kind === 'beside') this.#beside.add(url);
    else {
      const index = this.#underWay.findIndex((upload) => upload.sender === sender && upload.url === url);
      if (index >= 0) this.#underWay.splice(index, 1);
    }
    await this.#changed();
  }

  async #end(isGone: (sender: Frame | Worker) => boolean): Promise<void> {
    if (!this.#underWay.some(({ sender }) => isGone(sender))) return;
    this.#underWay = this.#underWay.filter(({ sender }) => !isGone(sender));
    await this.#changed();
  }

  #changed(): Promise<void> {
    if (this.#underWay.length === 0) this.#beside.clear();
    return this.#onChange();
  }
}
