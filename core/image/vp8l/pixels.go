package vp8l

import (
	"slices"
	"unsafe"

	"stepglass/core/image/prefix"
)

// A copy shorter than this many pixels is not worth a call.
const shortCopy = 32

// nearby are the steps back that the first distances stand for, nearest first.
var nearby = func() (steps [120]struct{ left, up int }) {
	var keys []int
	for up := range 8 {
		for left := -7; left <= 8; left++ {
			if up > 0 || left > 0 {
				keys = append(keys, (left*left+up*up)<<16|(7-up)<<8|(8-left))
			}
		}
	}
	slices.Sort(keys)
	for i, key := range keys {
		steps[i].left, steps[i].up = 8-key&255, 7-key>>8&255
	}
	return steps
}()

// planeReader decodes one plane's pixels.
type planeReader struct {
	*plane
	groups []group
	// groupOf has each tile's group.
	groupOf   *plane
	cache     *[1 << maxCacheBits]uint32
	cacheBits int
	// at is the next pixel.
	at int
}

// plane reads an image. Only the main one can have different codes for different tiles.
func (d *decoder) plane(width, height int, main bool) *plane {
	const wholeImageBits = 14
	r := planeReader{groupOf: &plane{1, 1, []uint32{0}, wholeImageBits}, cache: new([1 << maxCacheBits]uint32)}
	cacheSize := 0
	if d.in.Take(1) == 1 {
		if r.cacheBits = d.in.Take(4); r.cacheBits < 1 || r.cacheBits > maxCacheBits {
			return nil
		}
		cacheSize = 1 << r.cacheBits
	}
	if main && d.in.Take(1) == 1 {
		if r.groupOf = d.tilePlane(width, height); r.groupOf == nil {
			return nil
		}
		for i, pixel := range r.groupOf.pixels {
			r.groupOf.pixels[i] = pixel >> 8 & 0xffff
		}
	}
	for range 1 + slices.Max(r.groupOf.pixels) {
		g, sound := d.group(cacheSize)
		if !sound {
			return nil
		}
		r.groups = append(r.groups, g)
	}
	r.plane = &plane{width: width, height: height, pixels: make([]uint32, width*height)}
	for r.at < len(r.pixels) {
		if !r.finishRow(&d.in) || d.in.Overrun() {
			return nil
		}
	}
	return r.plane
}

// finishRow decodes to the end of the row, or of a copy that passes it.
// An engine swaps in its optimised code only between calls, so one call must not do the whole image.
func (r *planeReader) finishRow(input *prefix.Input) (sound bool) {
	pixels, at, y := r.pixels, r.at, r.at/r.width
	rowStart, rowEnd := y*r.width, (y+1)*r.width
	tileBits := r.groupOf.tileBits & 63
	groupOf, cache, cacheShift := r.groupOf.row(y>>tileBits), r.cache, 32-r.cacheBits
	var g *group
	tileEnd := 0
	in, limit := input.Cursor()
	for at < rowEnd && in.Near(limit) {
		if at >= tileEnd {
			tile := (at - rowStart) >> tileBits
			g, tileEnd = &r.groups[groupOf[tile]], rowStart+(tile+1)<<tileBits
		}
		in = in.Refill()
		green := g.green.next(in)
		in = in.Skip(green.Length())
		var pixel uint32
		switch symbol := green.Value(); {
		case symbol < firstLength:
			red := g.red.next(in)
			in = in.Skip(red.Length())
			blue := g.blue.next(in)
			in = in.Skip(blue.Length()).Refill()
			alpha := g.alpha.next(in)
			in = in.Skip(alpha.Length())
			pixel = uint32(alpha.Value()<<24 | red.Value()<<16 | symbol<<8 | blue.Value())
		case symbol >= firstCached:
			pixel = cache[(symbol-firstCached)%len(cache)]
		default:
			length, extraBits := prefix.Range(symbol-firstLength, 1)
			length += 1 + in.Low(uint64(extraBits))
			in = in.Skip(uint64(extraBits)).Refill()
			kind := g.distance.next(in)
			in = in.Skip(kind.Length())
			distance, extraBits := prefix.Range(kind.Value(), 1)
			distance += in.Low(uint64(extraBits))
			in = in.Skip(uint64(extraBits))
			if !r.copyBack(at, distance, length) {
				input.MoveTo(in)
				return false
			}
			at += length
			continue
		}
		pixels[at], cache[cachePlace(pixel, cacheShift)] = pixel, pixel
		at++
	}
	input.MoveTo(in)
	r.at = at
	return true
}

func (c *code) next(in prefix.Cursor) prefix.Entry {
	entry := prefix.At(unsafe.SliceData(c.table), int(in.Bits&c.mask))
	if entry&prefix.Link != 0 {
		return c.table[entry.Follow(in.Bits>>maxIndexBits)]
	}
	return entry
}

func cachePlace(pixel uint32, shift int) uint64 {
	return uint64(pixel*0x1e35a7bd) >> (shift & 63) % (1 << maxCacheBits)
}

func (r *planeReader) copyBack(at, distanceCode, length int) (sound bool) {
	distance := 1 + distanceCode - len(nearby)
	if distanceCode < len(nearby) {
		distance = max(1, nearby[distanceCode].left+nearby[distanceCode].up*r.width)
	}
	if distance > at || at+length > len(r.pixels) {
		return false
	}
	from, to := r.pixels[at-distance:at+length], r.pixels[at:at+length]
	if length < shortCopy {
		for i := range to {
			to[i] = from[i]
		}
	} else {
		for done := 0; done < length; {
			done += copy(to[done:], from[:distance+done])
		}
	}
	if r.cacheBits > 0 {
		// What comes before the last period would only be written over.
		cache, shift := r.cache, 32-r.cacheBits
		for _, pixel := range to[max(0, length-distance):] {
			cache[cachePlace(pixel, shift)] = pixel
		}
	}
	return true
}
