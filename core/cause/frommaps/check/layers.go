package check

import (
	"slices"

	"stepglass/core/cause/frommaps/edits"
	"stepglass/core/cause/pagemap"
	"stepglass/core/cause/pagemap/paint"
	"stepglass/core/image/raster"
)

// maxSteps bounds the spans and layers that are worked out for one pair, and with them time and memory.
const maxSteps = 60_000_000

// A stack is an index in layers.stacks: the items that show at some pixel, from the top down to an opaque one.
type stack struct{ item, below int32 }

// span runs to the start of the next one.
type span struct{ x, stack int32 }

// layers says which items show at each pixel of an image.
type layers struct {
	*paint.Scene
	size   raster.Size
	stacks []stack
	// A band is the rows from one of tops to the next, which all have the same spans.
	tops  []int
	bands [][]span
}

func newLayers(m *pagemap.Map, size raster.Size, steps *int) (*layers, error) {
	l := &layers{Scene: paint.Of(m, size), size: size}
	var starts []int
	const itemBits = 24
	for i, item := range l.Items {
		starts, l.tops = append(starts, item.Box.Y<<itemBits|i), append(l.tops, item.Box.Y, item.Box.Bottom())
	}
	slices.Sort(starts)
	slices.Sort(l.tops)
	l.tops = slices.Compact(l.tops)
	// made has, by item, the stacks that it tops.
	made := make([][]int32, len(l.Items))
	var active []int
	var spans []span
	for _, top := range l.tops[:len(l.tops)-1] {
		active = slices.DeleteFunc(active, func(item int) bool { return l.Items[item].Box.Bottom() <= top })
		for ; len(starts) > 0 && starts[0]>>itemBits == top; starts = starts[1:] {
			active = append(active, starts[0]&(1<<itemBits-1))
		}
		slices.Sort(active)
		spans = append(spans[:0], span{0, pagemap.None}, span{int32(size.Width), pagemap.None})
		for _, item := range active {
			spans = l.lay(spans, int32(item), &made[item], steps)
			if *steps > maxSteps {
				return nil, edits.ErrTooComplex
			}
		}
		l.bands = append(l.bands, slices.Clone(spans))
		*steps += 2 * len(spans)
	}
	return l, nil
}

// spanAt gives the index of the span that holds a column.
func spanAt(spans []span, x int) int {
	low, high := 0, len(spans)
	for high-low > 1 {
		if middle := (low + high) / 2; int(spans[middle].x) <= x {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// cutAt makes a span start at a column, and gives its index.
func cutAt(spans []span, x int) ([]span, int) {
	at := spanAt(spans, x)
	if int(spans[at].x) == x {
		return spans, at
	}
	return slices.Insert(spans, at+1, span{int32(x), spans[at].stack}), at + 1
}

func (l *layers) lay(spans []span, item int32, made *[]int32, steps *int) []span {
	spans, from := cutAt(spans, l.Items[item].Box.X)
	spans, to := cutAt(spans, l.Items[item].Box.Right())
	if l.Items[item].Opaque {
		spans[from].stack = pagemap.None
		spans, to = slices.Delete(spans, from+1, to), from+1
	}
	for i := from; i < to; i++ {
		at := len(*made) - 1
		for at >= 0 && l.stacks[(*made)[at]].below != spans[i].stack {
			at--
		}
		*steps += len(*made) - at
		if at < 0 {
			at, *made, l.stacks = len(*made), append(*made, int32(len(l.stacks))), append(l.stacks, stack{item, spans[i].stack})
			*steps += 8
		}
		spans[i].stack = (*made)[at]
	}
	*steps += (len(spans) - from) / 16
	return spans
}

// bandAt gives the spans of a row, and the first row below that has others.
func (l *layers) bandAt(y int) (spans []span, end int) {
	at, _ := slices.BinarySearch(l.tops, y+1)
	return l.bands[at-1], l.tops[at]
}

func (l *layers) itemsOf(top int32) (items []int32) {
	for ; top != pagemap.None; top = l.stacks[top].below {
		items = append(items, l.stacks[top].item)
	}
	return items
}
