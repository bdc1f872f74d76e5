import type { timeline } from '../../wasm/operations.generated.js';

export const RECORDING_METADATA_SCHEMA_VERSION = 1;

export type RecordingStep = Omit<timeline.Step, 'tookMs' | 'outside'>;

/** The timeline document that goes with each video. */
export interface RecordingMetadata {
  schemaVersion: number;
  reporter: string;
  reporterVersion: string;
  /** Time zero of the steps, in ISO 8601. */
  recordingStartTime: string;
  testDurationMs: number;
  steps: RecordingStep[];
}

/** What `<video>.json` holds. */
export interface RecordingSidecar {
  test: string;
  file?: string;
  testId: string;
  status: string;
  durationMs: number;
  retries: number;
  branch?: string;
  commit?: string;
  metadata: RecordingMetadata;
}

export type DiffDeckReporterMode = 'upload' | 'write';

export interface DiffDeckReporterOptions {
  /** `write` puts a sidecar beside each video and sends nothing. Default: `DIFFDECK_MODE`, else `upload`. */
  mode?: DiffDeckReporterMode;
  /** Default: `DIFFDECK_HOST`, else `https://diffdeck.ai`. */
  host?: string;
  /** Default: `DIFFDECK_TOKEN`. */
  token?: string;
  /** Default: `DIFFDECK_BRANCH`, else the CI's variable. */
  branch?: string;
  /** Default: `DIFFDECK_COMMIT`, else the CI's variable. */
  commitSha?: string;
  /** Lists only steps of these categories, such as `['test.step', 'expect']`. */
  stepCategories?: string[];
  /** Prints nothing. */
  quiet?: boolean;
  /** Time zero of the steps: the video's first frame (the default) or the test's start. */
  align?: timeline.Align;
  /** Leaves typed text and URL secrets unmasked. */
  revealInput?: boolean;
  /** Gives up on an upload after this many milliseconds without progress. Default: 30,000. */
  uploadTimeout?: number;
}
