// Lines two images up. Where one has rows that the other lacks, the other gets a gap, so both share one set of
// coordinates: the sheet's.
import type { align, raster } from '../../wasm/operations.generated.js';

/** The diff is drawn in the actual image's coordinates. */
export type Side = 'expected' | 'actual';

/** A shift's rows on the sheet. */
interface Band extends raster.Box {
  missingFrom: Side;
}

/** A piece of an image on the sheet. It starts at the same x in the image, and at `sourceY`. */
interface Slice extends raster.Box {
  sourceY: number;
}

const covers = ({ x = 0, width }: align.Shift, column: number): boolean =>
  !width || (x <= column && column < x + width);
const removedRows = (shifts: align.Shift[]): number => shifts.reduce((sum, { rows }) => sum + Math.max(0, -rows), 0);

export class Alignment {
  readonly bands: Band[];
  readonly #shifts: align.Shift[];

  constructor(shifts: align.Shift[], sheetWidth: number) {
    this.#shifts = shifts;
    this.bands = shifts.map(({ x = 0, width, y, rows }, i) => ({
      x,
      y: y + removedRows(shifts.slice(0, i).filter((above) => covers(above, x))),
      width: width || sheetWidth,
      height: Math.abs(rows),
      missingFrom: rows > 0 ? 'expected' : 'actual',
    }));
  }

  /** Takes a box from the actual image to the sheet. One that touches removed rows takes them in. */
  onSheet(box: raster.Box): raster.Box {
    const own = this.#shifts.filter((shift) => covers(shift, box.x + box.width / 2));
    const above = removedRows(own.filter(({ y }) => y < box.y));
    const touched = removedRows(own.filter(({ y }) => box.y <= y && y <= box.y + box.height));
    return { ...box, y: box.y + above, height: box.height + touched };
  }

  gaps(side: Side): Band[] {
    return this.bands.filter(({ missingFrom }) => missingFrom === side);
  }

  /** Cuts an image into columns that move as one, and each of those at its gaps. */
  slices(side: Side, imageWidth: number, imageHeight: number): Slice[] {
    const gaps = this.gaps(side);
    const cuts = gaps.flatMap(({ x, width }) => [x, x + width]).filter((x) => x < imageWidth);
    const edges = [...new Set([0, ...cuts])].sort((a, b) => a - b);
    return edges.flatMap((x, i) => {
      const width = (edges[i + 1] ?? imageWidth) - x;
      const slices: Slice[] = [];
      let [y, sourceY] = [0, 0];
      for (const gap of gaps.filter((gap) => gap.x <= x && x < gap.x + gap.width)) {
        slices.push({ x, y, width, height: gap.y - y, sourceY });
        [y, sourceY] = [gap.y + gap.height, sourceY + gap.y - y];
      }
      return [...slices, { x, y, width, height: imageHeight - sourceY, sourceY }].filter(({ height }) => height > 0);
    });
  }
}
