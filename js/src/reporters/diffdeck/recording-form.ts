// For programs that send a recording themselves, from memory. The reporter streams from disk instead.
import { call } from '../../wasm/call.js';
import { recordingsUrl } from './settings.js';
import type { RecordingMetadata } from './types.js';

export interface RecordingUpload {
  video: Uint8Array;
  /** `video/webm` or `video/mp4`. */
  videoType: string;
  filename: string;
  testTitle: string;
  testFile?: string;
  testId?: string;
  status?: string;
  durationMs?: number;
  retries?: number;
  branch?: string;
  commitSha?: string;
  metadata: RecordingMetadata;
}

/** `status` is 0 if no answer came. `gated` means that the repository lacks the recordings add-on. */
export type UploadOutcome =
  { ok: true; status: number; body: unknown } | { ok: false; status: number; gated: boolean; message: string };

const optionalFields = ['testFile', 'testId', 'status', 'durationMs', 'retries', 'branch', 'commitSha'] as const;

export function buildRecordingForm(upload: RecordingUpload): FormData {
  const form = new FormData();
  form.append('video', new File([new Uint8Array(upload.video)], upload.filename, { type: upload.videoType }));
  form.append('videoType', upload.videoType);
  form.append('testTitle', upload.testTitle);
  for (const name of optionalFields) {
    const value = upload[name] ?? '';
    if (value !== '') form.append(name, typeof value === 'number' ? String(Math.round(value)) : value);
  }
  form.append('metadata', JSON.stringify(upload.metadata));
  return form;
}

/** Makes one attempt, follows no redirect, and never throws. */
export async function postRecording(
  host: string,
  token: string,
  upload: RecordingUpload,
  send: typeof fetch = fetch,
): Promise<UploadOutcome> {
  try {
    const response = await send(recordingsUrl(host).href, {
      method: 'POST',
      headers: { 'X-UI-Review-Token': token },
      body: buildRecordingForm(upload),
      redirect: 'manual',
    });
    const { status, headers } = response;
    const body = await response.text().catch(() => '');
    const header = (name: string) => headers.get(name) ?? undefined;
    const answer = { status, body, contentType: header('content-type'), location: header('location'), bodySent: true };
    const first = { tookMs: 0, timeoutMs: 0, tries: {}, pace: {}, now: 0, jitter: 0 };
    const { action, message = '' } = call('diffdeckDecision', { answer, ...first, token });
    if (action === 'confirm') return { ok: true, status, body: await new Response(body).json().catch(() => null) };
    return { ok: false, status, gated: status === 402, message };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    return { ok: false, status: 0, gated: false, message: token ? message.replaceAll(token, '•••') : message };
  }
}
