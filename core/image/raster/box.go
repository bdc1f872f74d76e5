package raster

import "fmt"

func (s Size) String() string { return fmt.Sprintf("%d×%d", s.Width, s.Height) }

// Cover is the smallest size that holds both.
func (s Size) Cover(other Size) Size {
	return Size{max(s.Width, other.Width), max(s.Height, other.Height)}
}

// Right is the first column past the box.
func (b Box) Right() int { return b.X + b.Width }

// Bottom is the first row past the box.
func (b Box) Bottom() int { return b.Y + b.Height }

// Empty reports whether the box holds no pixel.
func (b Box) Empty() bool { return b.Width <= 0 || b.Height <= 0 }

// Union is the smallest box around both. An empty box adds nothing.
func (b Box) Union(other Box) Box {
	if b.Empty() {
		return other
	}
	if other.Empty() {
		return b
	}
	x, y := min(b.X, other.X), min(b.Y, other.Y)
	return Box{x, y, max(b.Right(), other.Right()) - x, max(b.Bottom(), other.Bottom()) - y}
}

// Within slides the box into an image of that size, and shrinks it only if it must.
func (b Box) Within(size Size) Box {
	b.Width, b.Height = min(b.Width, size.Width), min(b.Height, size.Height)
	b.X, b.Y = max(0, min(b.X, size.Width-b.Width)), max(0, min(b.Y, size.Height-b.Height))
	return b
}

// Intersect is the part that the boxes share, which may be empty.
func (b Box) Intersect(other Box) Box {
	x, y := max(b.X, other.X), max(b.Y, other.Y)
	return Box{x, y, min(b.Right(), other.Right()) - x, min(b.Bottom(), other.Bottom()) - y}
}

// Grow adds a margin on every side.
func (b Box) Grow(by int) Box { return Box{b.X - by, b.Y - by, b.Width + 2*by, b.Height + 2*by} }
