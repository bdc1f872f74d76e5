// One video, with its test's steps beside it.
import type { timeline } from '../../wasm/operations.generated.js';
import type { Recording } from './data.js';
import { type Detail, fill, h } from './dom.js';

const MAX_INDENT = 12;
// A video trails the page a little: as a step begins, what the one before it did may not show yet.
const PAINT_MS = 200;

const clock = (ms: number): string =>
  `${Math.floor(ms / 60_000)}:${((ms % 60_000) / 1000).toFixed(1).padStart(4, '0')}`;
const length = (ms: number): string => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);

/** The latest step to have begun that is still going, or else the latest to have begun. */
function stepAt(steps: timeline.Step[], ms: number): number {
  const going = steps.findLastIndex(({ startMs, endMs }) => startMs <= ms && ms < endMs);
  return going >= 0 ? going : steps.findLastIndex(({ startMs }) => startMs <= ms);
}

export function recordingDetail({
  steps,
  errors = [],
  failedStep,
  url,
  test,
  title,
  note,
  status,
  failed,
}: Recording): Detail {
  const video = h('video', { controls: true, muted: true, preload: 'auto' });
  const gone = h('p.empty', {}, 'The video is not in the results folder, or this browser cannot play it.');
  video.onerror = () => video.replaceWith(gone);
  if (url) video.src = url;
  const message = h('pre.error', { tabIndex: 0 });
  let current = -1;
  /** Where the last seek to a step landed. Steps can share a start, and the one chosen must stay lit. */
  let soughtTime: number | undefined;

  const rows = steps.map((step, i) => {
    const row = h(
      'button.step',
      { title: [step.title, step.location].join('\n').trim(), tabIndex: -1, onclick: () => seek(i) },
      h('span.at', {}, clock(step.startMs)),
      h('span.what', {}, step.title),
      h('span.took', {}, length(step.durationMs)),
    );
    row.style.setProperty('--depth', String(Math.min(step.depth, MAX_INDENT)));
    row.dataset.category = step.category;
    row.classList.toggle('failed', Boolean(step.error));
    return row;
  });
  const list = fill(h('div.steps', { role: 'group', ariaLabel: 'Steps' }), rows);

  function light(index: number): void {
    const [from, to] = [rows[current], rows[index]];
    if (!to || from === to) return;
    if (from) Object.assign(from, { ariaCurrent: null, tabIndex: -1 });
    Object.assign(to, { ariaCurrent: 'step', tabIndex: 0 }).scrollIntoView({ block: 'nearest' });
    current = index;
  }

  function seek(index: number, intoMs = 0): void {
    const step = steps[index];
    if (!step) return;
    const hadFocus = list.contains(document.activeElement);
    light(index);
    if (hadFocus) rows[index]?.focus();
    message.textContent = index === failedStep || !step.error ? errors.join('\n\n') || (step.error ?? '') : step.error;
    soughtTime = Math.min(
      (step.startMs + Math.min(intoMs, step.durationMs / 2)) / 1000,
      video.duration || Number.POSITIVE_INFINITY,
    );
    video.currentTime = soughtTime;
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
  video.onloadedmetadata = () => seek(current, current === failedStep ? PAINT_MS : 0);
  list.onkeydown = (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    seek(current + by);
  };
  message.textContent = errors.join('\n\n');
  seek(failedStep !== undefined && steps[failedStep] ? failedStep : 0);
  requestAnimationFrame(() => rows[current]?.scrollIntoView({ block: 'center' }));

  const element = h(
    'article',
    {},
    h('h2', {}, title, h(failed ? 'span.kind.bad' : 'span.kind.good', {}, status)),
    h('p.where', {}, test, note && ` · ${note}`),
    h('div.player', {}, h('div.screen', {}, url ? video : gone, message), list),
  );
  const togglePlay = (): void => void (video.paused ? video.play().catch(() => {}) : video.pause());
  return { element, keys: { p: togglePlay, '[': () => seek(current - 1), ']': () => seek(current + 1) } };
}
