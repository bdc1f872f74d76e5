package raster

import "stepglass/core/image/kernel"

// HashPixels is equal for two files of the same picture, whatever their encodings and their page maps.
func HashPixels(name string, data []byte) (uint64, error) {
	image, err := Open(name, data)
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
