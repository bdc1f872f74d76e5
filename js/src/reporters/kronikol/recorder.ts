// Writes each attempt when it ends, and again at the end of the run if a secret has become known since.
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import type { Rescue } from '../../playwright/rescue.js';
import { secretCount } from '../../playwright/run-secrets.js';
import type { Faults } from '../../shared/faults.js';
import { portablePath } from '../../shared/files.js';
import type { Attachment } from '../../shared/results.js';
import { callWithOutputs } from '../../wasm/call.js';
import type { kronikol, step } from '../../wasm/operations.generated.js';
import { CALLS_ATTACHMENT } from '../../worker/calls/attachment.js';
import {
  holdsSecret,
  isOtherText,
  isTrace,
  readContent,
  readOtherText,
  readText,
  saveAttachment,
} from './attachments.js';
import { gatherAttempt, type RunFacts } from './gather.js';
import type { Lines, Output } from './output.js';

const LOST_ATTACHMENT = 'an attachment was not saved';

/** What it takes to write an attempt again, when Playwright may have deleted its files. */
interface Entry {
  test: TestCase;
  result: TestResult;
  filePrefix: string;
  attachments: kronikol.Attachment[];
  calls: Buffer[];
  /** By index of attachment, the files in the output folder. */
  saved: string[];
  testId?: string;
  secretCount: number;
}

export interface RecorderSettings extends RunFacts {
  options: kronikol.Options;
  output: Output;
  rescue: Rescue;
  faults: Faults;
}

export class Recorder {
  readonly #settings: RecorderSettings;
  readonly #entries: Entry[] = [];

  constructor(settings: RecorderSettings) {
    this.#settings = settings;
  }

  get testCount(): number {
    return new Set(this.#entries.map(({ test }) => test)).size;
  }

  get hasCalls(): boolean {
    return this.#entries.some(({ calls }) => calls.length > 0);
  }

  get withheldTraces(): string[] {
    return this.#entries.flatMap(({ attachments }) => attachments.flatMap(({ withheldAt }) => withheldAt ?? []));
  }

  record(test: TestCase, result: TestResult): void {
    const { output, rescue, faults } = this.#settings;
    rescue.testEnded(test, result);
    faults.tolerate('a test was not recorded', () => {
      const attachments = result.attachments.map((attachment) => {
        const { name, contentType, path, body } = attachment;
        const text = faults.tolerate(LOST_ATTACHMENT, () => readText(attachment, rescue));
        return { name, contentType, path, empty: !path && !body, text };
      });
      const calls = result.attachments
        .filter(({ name }) => name === CALLS_ATTACHMENT)
        .flatMap((batch) => faults.tolerate('some calls were not recorded', () => readContent(batch, rescue)) ?? []);
      const entry = {
        test,
        result,
        attachments,
        calls,
        filePrefix: output.nextFilePrefix(),
        saved: [],
        secretCount: 0,
      };
      output.append(this.#linesOf(entry));
      this.#entries.push(entry);
    });
    rescue.release(result);
  }

  /** Call it once, after the last attempt. */
  hideLateSecrets(): void {
    if (this.#settings.options.revealInput) return;
    const count = secretCount();
    const stale = new Map<string | undefined, Lines[]>();
    for (const entry of this.#entries) if (entry.secretCount < count) stale.set(entry.testId, []);
    if (stale.size === 0) return;
    for (const entry of this.#entries) stale.get(entry.testId)?.push(this.#linesOf(entry));
    this.#settings.output.replace(stale as Map<string, Lines[]>);
  }

  /** Saves the files that the lines name. */
  #linesOf(entry: Entry): Lines {
    const { test, result, attachments, calls, filePrefix } = entry;
    const { options, faults } = this.#settings;
    const attempt = { ...gatherAttempt(test, result, this.#settings), attachments, filePrefix, options };
    entry.testId = attempt.testId;
    entry.secretCount = attempt.test.known?.secrets?.length ?? 0;
    if (!options.revealInput) attempt.attachments = attachments.map((_, i) => this.#lookInto(entry, i, attempt.test));
    let records = callWithOutputs('kronikolRecords', attempt, calls);
    const save = (file: kronikol.File) => faults.tolerate(LOST_ATTACHMENT, () => this.#save(entry, file));
    const lost = records.response.files.filter((file) => !save(file));
    if (lost.length > 0) {
      for (const { attachment } of lost) {
        for (const list of [attachments, attempt.attachments]) Object.assign(list[attachment] ?? {}, { empty: true });
      }
      records = callWithOutputs('kronikolRecords', attempt, calls);
    }
    return records.outputs;
  }

  /** Gives an attachment with its text, and withholds a trace that holds a secret. One that cannot be read is not saved. */
  #lookInto({ result, attachments, saved }: Entry, i: number, test: step.Test): kronikol.Attachment {
    const { output, rescue, faults } = this.#settings;
    const [attachment, described] = [result.attachments[i] as Attachment, attachments[i] as kronikol.Attachment];
    if (described.empty || described.withheldAt) return described;
    const copy = saved[i] && join(output.dir, saved[i]);
    const content = copy ?? rescue.pathOf(attachment) ?? (attachment.body as Buffer);
    const checked = faults.tolerate(LOST_ATTACHMENT, () => {
      if (isOtherText(attachment)) return { ...described, text: readOtherText(content) };
      if (!isTrace(attachment) || !holdsSecret(content, test)) return described;
      if (copy) rmSync(copy);
      delete saved[i];
      const { path } = attachment;
      described.withheldAt = path ? portablePath(process.cwd(), path) : "an attachment in Playwright's report";
      return described;
    });
    return checked ?? Object.assign(described, { empty: true });
  }

  #save({ result, saved }: Entry, file: kronikol.File): true {
    const { output, rescue } = this.#settings;
    const path = join(output.dir, file.path);
    const before = saved[file.attachment];
    // A secret may have been in its name.
    if (before && before !== file.path) renameSync(join(output.dir, before), path);
    if (!before || file.text !== undefined) {
      saveAttachment(result.attachments[file.attachment] as Attachment, path, file.text, rescue);
    }
    saved[file.attachment] = file.path;
    return true;
  }
}
