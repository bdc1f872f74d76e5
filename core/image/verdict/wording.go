package verdict

import (
	"fmt"
	"slices"
	"strings"

	"stepglass/core/image/align"
	"stepglass/core/render/text"
)

const listedShifts, listedColours = 2, 2

// verdict has a phrase for each kind of evidence, so that none hides behind another.
func (e *evidence) verdict() Verdict {
	colours, moved, resized := e.describeColours(), e.describeMoves(), e.describeResize()
	left := ""
	if len(e.regions) > 0 {
		left = text.Count(len(e.regions), "region") + " changed"
	} else if len(e.noise) > 0 {
		left = "edges changed slightly"
	}
	switch {
	case !e.hasMoreThanNoise():
		if noise := e.noiseParts(); noise != nil {
			return Verdict{Noise, noise[0].Edit + noise[0].Detail}
		}
		return Verdict{Identical, "no pixel differs"}
	case moved+resized == "" && len(e.regions) == 0:
		return Verdict{Color, join(" · ", colours, left)}
	case colours+left+moved == "":
		return Verdict{Size, resized + " · otherwise unchanged"}
	case colours+left+resized == "" && len(e.layout.Slides) == 0:
		return Verdict{Shift, join(" · ", moved, e.describeMovement()+" unchanged", e.describeScrolled())}
	case e.isLedByColour():
		return Verdict{Content, join(" · ", colours, join(", after ", left, moved), resized, e.describeScrolled())}
	}
	return Verdict{Content, join(" · ", join(", after ", left, moved), colours, resized, e.describeScrolled())}
}

func join(separator string, phrases ...string) string {
	return strings.Join(slices.DeleteFunc(phrases, func(phrase string) bool { return phrase == "" }), separator)
}

func (e *evidence) describeColours() string {
	if len(e.recoloured) == 0 {
		return ""
	}
	var phrases []string
	for _, r := range e.recoloured[:min(len(e.recoloured), listedColours)] {
		phrases = append(phrases, join(" over ", r.String(), e.describeShare(r)))
	}
	if more := len(e.recoloured) - listedColours; more > 0 {
		phrases = append(phrases, fmt.Sprintf("%d more", more))
	}
	return "colour changed · " + join(", ", phrases...)
}

func (e *evidence) describeShare(r recoloured) string {
	if all := e.size.Width * e.size.Height; r.pixels >= all/notableDivisor {
		return fmt.Sprintf("%d%% of the image", 100*r.pixels/all)
	}
	return ""
}

func (e *evidence) describeMoves() string {
	var phrases []string
	for _, b := range e.bands[:min(len(e.bands), listedShifts)] {
		phrases = append(phrases, fmt.Sprintf("%s at y=%d", describeBand(b.Shift), b.Y))
	}
	if more := len(e.bands) - listedShifts; more > 0 {
		phrases = append(phrases, text.Count(more, "more shift"))
	}
	for _, part := range e.slideParts() {
		phrases = append(phrases, part.Edit)
	}
	return join(", ", phrases...)
}

func describeBand(shift align.Shift) string {
	return fmt.Sprintf("%d px %s", abs(shift.Rows), bySign(shift.Rows, "inserted", "removed"))
}

// describeMovement says what the bands did to everything below them.
func (e *evidence) describeMovement() string {
	subject := "the rest"
	if len(e.layout.Lanes) > 1 {
		subject = "the rest of its column"
	}
	if slices.ContainsFunc(e.bands, func(b band) bool { return b.Rows > 0 != (e.bands[0].Rows > 0) }) {
		return subject + " is"
	}
	return subject + bySign(e.bands[0].Rows, " moved down", " moved up")
}

// describeDistances takes them in rising order.
func describeDistances(distances []int) string {
	first, last := distances[0], distances[len(distances)-1]
	direction := bySign(first, "right", "left")
	switch {
	case first == last:
		return fmt.Sprintf("%d px %s", abs(first), direction)
	case first < 0 && last > 0:
		return fmt.Sprintf("up to %d px left and %d px right", -first, last)
	}
	return fmt.Sprintf("%d to %d px %s", min(abs(first), abs(last)), max(abs(first), abs(last)), direction)
}

func (e *evidence) describeScrolled() string {
	if e.scrolled.rows == 0 {
		return ""
	}
	return fmt.Sprintf("%d px %s, not compared", abs(e.scrolled.rows), bySign(e.scrolled.rows, "came into view", "left the view"))
}

func (e *evidence) describeResize() string {
	describe := func(grown int, more, less string) string {
		if grown == 0 {
			return ""
		}
		return fmt.Sprintf("%d px %s", abs(grown), bySign(grown, more, less))
	}
	height := describe(e.taller, "taller", "shorter")
	if len(e.bands) > 0 {
		height = describe(e.taller, "added at the bottom", "gone from the bottom")
	}
	return join(", ", describe(e.wider, "wider", "narrower"), height)
}

func bySign(n int, positive, negative string) string {
	if n > 0 {
		return positive
	}
	return negative
}
