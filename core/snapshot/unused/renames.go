package unused

import (
	"stepglass/core/image/raster"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/outcome"
	"stepglass/core/snapshot/record"
)

// findRenames goes by pixels, since two files of one picture can differ in their encoding and their page maps.
func (r *Report) findRenames(results *outcome.Results, snapshots []outcome.Snapshot, files *disk.Disk) {
	fresh := map[uint64]string{}
	anyNew := false
	for i := range snapshots {
		if s := &snapshots[i]; s.State == record.New && s.Stored.Actual != "" && len(r.Baselines) > 0 {
			anyNew = true
			if hash, err := raster.HashPixels("the image", files.Content(disk.Join(results.Sources[s.Source].Folder, s.Stored.Actual))); err == nil {
				fresh[hash] = s.Baseline
			}
		}
	}
	for i := 0; anyNew && i < len(r.Baselines); i++ {
		if hash, err := raster.HashPixels("the image", files.Content(r.Baselines[i].File)); err == nil {
			r.Baselines[i].RenamedTo = fresh[hash]
		}
	}
}
