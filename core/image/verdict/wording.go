package verdict

import (
	"fmt"
	"strings"

	"stepglass/core/image/align"
	"stepglass/core/render/text"
)

const listedShifts = 2

func (e *evidence) verdict() Verdict {
	moved, resized := describeShifts(e.shifts), e.describeResize()
	var v Verdict
	switch {
	case len(e.real) > 0:
		v = Verdict{Content, text.Count(len(e.real), "region") + " changed"}
		if colours, ok := e.survey.recolouring.describe(); ok && !e.structural && moved+resized == "" {
			v = Verdict{Color, "colour changed · " + colours}
		}
		v.Text += prefixed(", after ", moved) + prefixed(" · ", resized)
	case len(e.noise) > 0 && moved+resized != "":
		v = Verdict{Content, "edges changed slightly" + prefixed(", after ", moved) + prefixed(" · ", resized)}
	case moved != "" && resized != "":
		v = Verdict{Content, moved + " · " + resized}
	case moved != "":
		v = Verdict{Shift, moved + " · the rest " + describeMovement(e.shifts) + " unchanged"}
		if e.scrolled != 0 {
			v.Text += fmt.Sprintf(" · %s %s, not compared", text.Count(abs(e.scrolled), "row"), bySign(e.scrolled, "came into view", "left the view"))
		}
	case resized != "":
		v = Verdict{Size, resized + " · otherwise unchanged"}
	case len(e.noise) > 0:
		v = Verdict{Noise, "likely rendering noise · edges only"}
	case !e.survey.rounded.Empty():
		v = Verdict{Noise, "likely rendering noise · faint rounding only"}
	default:
		v = Verdict{Identical, "no pixel differs"}
	}
	if e.survey.tinted() {
		v.Text += fmt.Sprintf(" · faint change over %d%% of the image", max(1, 100*e.survey.faintPixels/e.survey.pixels()))
		if v.Kind != Color {
			v.Text += " (" + e.survey.faintColours.String() + ")"
		}
	}
	return v
}

func prefixed(prefix, s string) string {
	if s == "" {
		return ""
	}
	return prefix + s
}

func describeShifts(shifts []align.Shift) string {
	var parts []string
	for _, shift := range shifts[:min(len(shifts), listedShifts)] {
		parts = append(parts, fmt.Sprintf("%s %s at y=%d",
			text.Count(max(shift.Rows, -shift.Rows), "row"), bySign(shift.Rows, "inserted", "removed"), shift.Y))
	}
	if more := len(shifts) - listedShifts; more > 0 {
		parts = append(parts, text.Count(more, "more shift"))
	}
	return strings.Join(parts, ", ")
}

func describeMovement(shifts []align.Shift) string {
	for _, shift := range shifts {
		if shift.Rows > 0 != (shifts[0].Rows > 0) {
			return "is"
		}
	}
	return bySign(shifts[0].Rows, "moved down", "moved up")
}

// describeResize leaves out the height that the shifts account for.
func (e *evidence) describeResize() string {
	var parts []string
	add := func(grown int, more, less string) {
		if grown != 0 {
			parts = append(parts, fmt.Sprintf("%d px %s", max(grown, -grown), bySign(grown, more, less)))
		}
	}
	add(e.actual.Width-e.expected.Width, "wider", "narrower")
	if len(e.shifts) == 0 {
		add(e.actual.Height-e.expected.Height, "taller", "shorter")
	}
	return strings.Join(parts, ", ")
}

func bySign(n int, positive, negative string) string {
	if n > 0 {
		return positive
	}
	return negative
}
