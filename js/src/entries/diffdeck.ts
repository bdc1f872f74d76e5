export type { RecordingUpload, UploadOutcome } from '../reporters/diffdeck/recording-form.js';
export { buildRecordingForm, postRecording } from '../reporters/diffdeck/recording-form.js';
export { DiffDeckReporter, DiffDeckReporter as default } from '../reporters/diffdeck/reporter.js';
export { RECORDINGS_PATH } from '../reporters/diffdeck/settings.js';
export type {
  DiffDeckReporterMode,
  DiffDeckReporterOptions,
  RecordingMetadata,
  RecordingSidecar,
  RecordingStep,
} from '../reporters/diffdeck/types.js';
export { RECORDING_METADATA_SCHEMA_VERSION } from '../reporters/diffdeck/types.js';
