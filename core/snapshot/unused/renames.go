package unused

import (
	"stepglass/core/image/kernel"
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
			if hash, err := HashPixels(files.Content(disk.Join(results.Sources[s.Source].Folder, s.Stored.Actual))); err == nil {
				fresh[hash] = s.Baseline
			}
		}
	}
	for i := 0; anyNew && i < len(r.Baselines); i++ {
		if hash, err := HashPixels(files.Content(r.Baselines[i].File)); err == nil {
			r.Baselines[i].RenamedTo = fresh[hash]
		}
	}
}

// HashPixels is equal for two files of the same picture.
func HashPixels(file []byte) (uint64, error) {
	image, err := raster.Open("the image", file)
	if err != nil {
		return 0, err
	}
	hash, rows := uint64(image.Size().Width), image.Rows(0)
	for range image.Size().Height {
		row, err := rows.Next()
		if err != nil {
			return 0, err
		}
		hash = kernel.Mix(hash, kernel.Hash(row))
	}
	return hash, nil
}
