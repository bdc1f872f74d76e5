// One video, with its test's steps beside it.
import type { timeline } from '../../wasm/operations.generated.js';
import type { Recording } from '../data.js';
import { type Detail, fill, h } from './dom.js';

const MAX_INDENT = 12;
// A video trails the page a little: as a step begins, what the one before it did may not show yet.
const PAINT_MS = 200;
const OUTSIDE = { before: 'It ended before this video began.', after: 'It began after this video ended.' };

const clock = (ms: number): string =>
  `${Math.floor(ms / 60_000)}:${((ms % 60_000) / 1000).toFixed(1).padStart(4, '0')}`;
const length = (ms: number): string => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);

/** Of the steps on the video, the latest to have begun that is still going, or else the latest to have begun. */
function stepAt(steps: timeline.Step[], ms: number): number {
  const hasBegun = ({ outside, startMs }: timeline.Step): boolean => !outside && startMs <= ms;
  const going = steps.findLastIndex((step) => hasBegun(step) && ms < step.endMs);
  return going >= 0 ? going : steps.findLastIndex(hasBegun);
}

/** An exception that no step threw came after the last step of the test's own. */
function openingStep({ steps, failedStep, errors }: Recording): number {
  if (failedStep !== undefined && steps[failedStep]) return failedStep;
  const last = errors?.length ? steps.findLastIndex(({ depth, category }) => depth === 0 && category !== 'hook') : -1;
  return Math.max(last, 0);
}

function stepRow(step: timeline.Step, onclick: () => void): HTMLElement {
  const { title, location, outside, startMs, tookMs, durationMs, depth, category, error } = step;
  const hint = [title, location, outside && OUTSIDE[outside]].filter(Boolean).join('\n');
  const row = h(
    'button.step',
    { title: hint, tabIndex: -1, onclick },
    h('span.at', {}, outside ?? clock(startMs)),
    h('span.what', {}, title),
    h('span.took', {}, length(tookMs ?? durationMs)),
  );
  row.style.setProperty('--depth', String(Math.min(depth, MAX_INDENT)));
  row.dataset.category = category;
  row.classList.toggle('failed', Boolean(error));
  row.classList.toggle('outside', Boolean(outside));
  return row;
}

export function recordingDetail(recording: Recording): Detail {
  const { steps, errors = [], failureMs, thrownAt, url, test, title, note, status, failed } = recording;
  const opening = openingStep(recording);
  const failure = [thrownAt && `Thrown at ${thrownAt}`, ...errors].filter(Boolean).join('\n\n');
  const video = h('video', { controls: true, muted: true, playsInline: true, preload: 'auto' });
  const gone = h('p.empty', {}, 'The video is not in the results folder, or this browser cannot play it.');
  video.onerror = () => video.replaceWith(gone);
  if (url) video.src = url;
  const message = h('pre.error', { tabIndex: 0 });
  let current = -1;
  /** Where the last seek to a step landed. Steps can share a start, and the one chosen must stay lit. */
  let soughtTime: number | undefined;

  const rows = steps.map((step, i) => stepRow(step, () => seek(i)));
  const list = fill(h('div.steps', { role: 'group', ariaLabel: 'Steps' }), rows);

  function light(index: number): void {
    const [from, to] = [rows[current], rows[index]];
    if (!to || from === to) return;
    if (from) Object.assign(from, { ariaCurrent: null, tabIndex: -1 });
    Object.assign(to, { ariaCurrent: 'step', tabIndex: 0 });
    current = index;
    reveal();
  }

  /** Scrolls the list alone. On a phone, `scrollIntoView` would push the video off the screen. */
  function reveal(): void {
    const { offsetTop = 0, offsetHeight = 0 } = rows[current] ?? {};
    const isInView = list.scrollTop <= offsetTop && offsetTop + offsetHeight <= list.scrollTop + list.clientHeight;
    if (!isInView) list.scrollTop = offsetTop - list.clientHeight / 3;
  }

  function seek(index: number, toMs = steps[index]?.startMs): void {
    if (toMs === undefined) return;
    const hadFocus = list.contains(document.activeElement);
    light(index);
    if (hadFocus) rows[index]?.focus();
    const own = steps[index]?.error;
    message.textContent = (index === opening ? failure || own : own || failure) ?? '';
    soughtTime = Math.min(toMs / 1000, video.duration || Number.POSITIVE_INFINITY);
    video.currentTime = soughtTime;
  }

  /** Only the video of the page that failed knows the moment. */
  function seekOpening(): void {
    const { startMs = 0, durationMs = 0 } = steps[opening] ?? {};
    seek(opening, failureMs ?? (errors.length > 0 ? startMs + Math.min(PAINT_MS, durationMs / 2) : 0));
  }

  function follow(): void {
    const atSought = soughtTime !== undefined && Math.abs(video.currentTime - soughtTime) < 0.02;
    if (!atSought && video.readyState > 0) light(stepAt(steps, video.currentTime * 1000));
  }
  // timeupdate comes only four times a second, which would skip short steps.
  video.onplay = function everyFrame(): void {
    follow();
    if (!video.paused && video.isConnected) requestAnimationFrame(everyFrame);
  };
  video.onseeked = follow;
  video.onloadedmetadata = () => (current === opening || current < 0 ? seekOpening() : seek(current));
  list.onkeydown = (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    seek(current + by);
  };
  seekOpening();
  requestAnimationFrame(reveal);

  const element = h(
    'article',
    {},
    h('div.heading', {}, h('h2', {}, title), h(failed ? 'span.badge.bad' : 'span.badge.good', {}, status)),
    h('p.where', {}, test, note && ` · ${note}`),
    h('div.player', {}, h('div.screen', {}, url ? video : gone, message), list),
  );
  const togglePlay = (): void => void (video.paused ? video.play().catch(() => {}) : video.pause());
  return { element, keys: { p: togglePlay, '[': () => seek(current - 1), ']': () => seek(current + 1) } };
}
