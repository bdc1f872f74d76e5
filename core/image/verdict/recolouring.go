package verdict

import (
	"fmt"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

const (
	// Where one image is flat, the other may step this much and still be the same shape:
	// a pale fringe can round away to nothing.
	shapeGap = 8
	// One old colour may become new ones this far apart.
	mappingGap  = 24
	paletteBits = 12
)

type colourPair struct{ from, to uint32 }

func (p colourPair) String() string { return hex(p.from) + " → " + hex(p.to) }

func hex(pixel uint32) string {
	if pixel < 1<<24 {
		return "transparent"
	}
	return fmt.Sprintf("#%02x%02x%02x", uint8(pixel), uint8(pixel>>8), uint8(pixel>>16))
}

func (p colourPair) rise() (r, g, b int) {
	return int(p.to&255) - int(p.from&255), int(p.to>>8&255) - int(p.from>>8&255), int(p.to>>16&255) - int(p.from>>16&255)
}

// recolouring tests the idea that only colours changed: no edge came or went,
// and each old colour became one new colour.
type recolouring struct {
	refuted bool
	// palette is a cache by old colour, in which frequent colours outlast rare ones.
	palette *[1 << paletteBits]mapping
}

type mapping struct {
	colourPair
	pixels int
}

func (r *recolouring) add(s *raster.Slider, x int, colours colourPair, run int) {
	if r.refuted {
		return
	}
	if r.palette == nil {
		r.palette = new([1 << paletteBits]mapping)
	}
	if run == 1 && !sameShape(s, x, colours) {
		r.refuted = true
		return
	}
	slot := &r.palette[colours.from*0x9e3779b1>>(32-paletteBits)]
	switch {
	case slot.pixels > 0 && slot.from == colours.from:
		r.refuted = kernel.Distance(slot.to, colours.to) > mappingGap
		if slot.pixels += run; run > 1 {
			slot.to = colours.to
		}
	case slot.pixels <= run:
		*slot = mapping{colours, run}
	}
}

func sameShape(s *raster.Slider, x int, colours colourPair) bool {
	for _, step := range [...]struct{ dx, dy int }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		a, b := s.A[raster.Reach+step.dy], s.B[raster.Reach+step.dy]
		if uint(x+step.dx) >= uint(len(a)) {
			continue
		}
		was, now := visible(a[x+step.dx]), visible(b[x+step.dx])
		if was == colours.from && kernel.Distance(now, colours.to) > shapeGap ||
			now == colours.to && kernel.Distance(was, colours.from) > shapeGap {
			return false
		}
	}
	return true
}

// describe names the common mapping that goes furthest, since the others are mostly its blends at edges.
func (r *recolouring) describe() (string, bool) {
	if r.refuted || r.palette == nil {
		return "", false
	}
	most := 0
	for i := range r.palette {
		most = max(most, r.palette[i].pixels)
	}
	// No colour that recurs: a changed speck, or one photograph for another.
	if most < 4 {
		return "", false
	}
	var common []colourPair
	var main colourPair
	for _, m := range r.palette {
		if m.pixels*16 >= most {
			common = append(common, m.colourPair)
			if m.length() >= main.length() {
				main = m.colourPair
			}
		}
	}
	for _, other := range common {
		if other.dot(main) < 0 {
			return main.String() + " and others", true
		}
	}
	return main.String(), true
}

func (p colourPair) dot(q colourPair) int {
	r1, g1, b1 := p.rise()
	r2, g2, b2 := q.rise()
	return r1*r2 + g1*g2 + b1*b2
}

func (p colourPair) length() int { return p.dot(p) }
