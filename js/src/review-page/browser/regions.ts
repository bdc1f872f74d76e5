// The places in a snapshot that are worth a look, on the sheet.
import type { cause, raster } from '../../wasm/operations.generated.js';
import type { Alignment } from './alignment.js';

/** How far a cause's region may be from a shift's rows and still be taken for them. */
const SLACK_PX = 8;

export interface Region extends raster.Box {
  /** Left out for shifted rows that no cause points at. */
  cause?: string;
  text: string;
}

/** In the order of the causes. */
export function regionsOf(causes: cause.Cause[], alignment: Alignment): Region[] {
  const regions: Region[] = causes.flatMap(({ id, edit, text, regions }) =>
    regions.map((box) => ({ ...alignment.onSheet(box), cause: id, text: edit || text })),
  );
  const isNear = (a: raster.Box, b: raster.Box): boolean =>
    Math.abs(a.y - b.y) <= SLACK_PX && Math.abs(a.height - b.height) <= SLACK_PX;
  const bands = alignment.bands.filter((band) => !regions.some((region) => isNear(region, band)));
  const labelled = bands.map(({ missingFrom, ...box }) => ({
    ...box,
    text: `${box.height} px ${missingFrom === 'expected' ? 'inserted' : 'removed'}`,
  }));
  return [...regions, ...labelled];
}
