// The messages that a worker sends to the runner. What we add here is in no step, trace or `testInfo`.
import type { TestInfo } from '@playwright/test';
import { requirePlaywright } from './worker-modules.js';

export interface Attachment {
  name: string;
  contentType: string;
  path?: string | undefined;
  body?: Buffer | undefined;
}

export interface AttemptListener {
  /** The hooks after the test are over. What is pushed on `annotations` becomes that step's. */
  hooksEnded(annotations: { type: string; description: string }[]): void;
  /** Gives the attempt's last attachments. */
  ended(): Attachment[];
}

interface Event {
  method?: string;
  params: { testId?: string; stepId?: string; parentStepId?: string; title?: string; annotations?: unknown[] };
}

const CLOSING_STEPS = new Set<unknown>(['After Hooks', 'Worker Cleanup']);

/** Calls `begin` before each attempt at a test. A fault goes to `onFault`, and the message to the runner all the same. */
export function watchAttempts(
  begin: (testInfo: TestInfo) => AttemptListener | undefined,
  onFault: (error: unknown) => void,
): void {
  const send = (process.send as (...args: unknown[]) => boolean).bind(process);
  let listener: AttemptListener | undefined;
  let closingStep: string | undefined;

  function notice(message: object, { method, params }: Event): void {
    if (method === 'testBegin') {
      listener = undefined;
      listener = begin((requirePlaywright('playwright/test') as { test: { info(): TestInfo } }).test.info());
    } else if (method === 'stepBegin' && !params.parentStepId && CLOSING_STEPS.has(params.title)) {
      closingStep = params.stepId;
    } else if (method === 'stepEnd' && params.stepId === closingStep && params.annotations) {
      const ours: Parameters<AttemptListener['hooksEnded']>[0] = [];
      listener?.hooksEnded(ours);
      params.annotations = [...params.annotations, ...ours];
      closingStep = undefined;
    } else if (method === 'testEnd') {
      for (const { body, ...attachment } of listener?.ended() ?? []) {
        const attach = { ...attachment, testId: params.testId, body: body?.toString('base64') };
        send({ ...message, params: { method: 'attach', params: attach } });
      }
      listener = undefined;
    }
  }

  process.send = (message: { params?: Event }, ...rest: unknown[]): boolean => {
    try {
      if (message?.params?.params) notice(message, message.params);
    } catch (error) {
      onFault(error);
    }
    return send(message, ...rest);
  };
}
