package raster

// PNGSignature is what a PNG file starts with.
const PNGSignature = "\x89PNG\r\n\x1a\n"

// IsWebP reports whether a file starts with WebP's twelve bytes, the middle four of which are its length.
func IsWebP(start []byte) bool {
	return len(start) >= 12 && string(start[:4]) == "RIFF" && string(start[8:12]) == "WEBP"
}
