// Package css reads as much of CSS as it takes to tell an edit from its consequences.
// It takes text as browsers write it out, and gives a harmless answer for anything else.
package css

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Colour is red, green, blue and straight alpha, each up to 255.
type Colour [4]uint8

// Alpha is from 0 to 1.
func (c Colour) Alpha() float64 { return float64(c[3]) / 255 }

// String is #rrggbb, with two more digits for a translucent colour.
func (c Colour) String() string {
	if c[3] == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c[0], c[1], c[2])
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c[0], c[1], c[2], c[3])
}

var named = map[string]Colour{"transparent": {}, "white": {255, 255, 255, 255}, "black": {0, 0, 0, 255}}

// ParseColour reads hex, rgb(), hsl(), color(srgb), oklab() and oklch().
func ParseColour(value string) (Colour, bool) {
	if digits, ok := strings.CutPrefix(value, "#"); ok {
		return parseHex(digits)
	}
	function, rest, ok := strings.Cut(value, "(")
	if !ok {
		colour, ok := named[value]
		return colour, ok
	}
	if function == "color" {
		rest, ok = strings.CutPrefix(rest, "srgb ")
	}
	rest, closed := strings.CutSuffix(rest, ")")
	parts := strings.FieldsFunc(rest, func(r rune) bool { return r == ',' || r == ' ' || r == '/' })
	if !ok || !closed || len(parts) < 3 || len(parts) > 4 {
		return Colour{}, false
	}
	n := [4]float64{3: 1}
	for i, part := range parts {
		digits, percent := strings.CutSuffix(strings.TrimSuffix(part, "deg"), "%")
		var err error
		if n[i], err = strconv.ParseFloat(digits, 64); err != nil || math.IsNaN(n[i]) {
			return Colour{}, false
		}
		if percent {
			n[i] /= 100
		} else if i < 3 && strings.HasPrefix(function, "rgb") {
			n[i] /= 255
		}
	}
	switch function {
	case "rgb", "rgba", "color":
	case "hsl", "hsla":
		n[0], n[1], n[2] = fromHSL(n[0], n[1], n[2])
	case "oklch":
		sin, cos := math.Sincos(n[2] * math.Pi / 180)
		n[0], n[1], n[2] = fromOklab(n[0], n[1]*cos, n[1]*sin)
	case "oklab":
		n[0], n[1], n[2] = fromOklab(n[0], n[1], n[2])
	default:
		return Colour{}, false
	}
	var colour Colour
	for i, share := range n {
		colour[i] = uint8(math.Round(255 * max(0, min(1, share))))
	}
	return colour, true
}

func parseHex(digits string) (Colour, bool) {
	number, err := strconv.ParseUint(digits, 16, 32)
	colour := Colour{3: 255}
	switch count := len(digits); count {
	case 3, 4:
		for i := range count {
			colour[i] = uint8(number>>(4*(count-1-i))&15) * 17
		}
	case 6, 8:
		for i := range count / 2 {
			colour[i] = uint8(number >> (4*count - 8 - 8*i))
		}
	default:
		return colour, false
	}
	return colour, err == nil
}

// The formulas are those of CSS Color 4.
func fromHSL(hue, saturation, lightness float64) (r, g, b float64) {
	channel := func(n float64) float64 {
		k := math.Mod(math.Mod(n+hue/30, 12)+12, 12)
		return lightness - saturation*min(lightness, 1-lightness)*max(-1, min(k-3, 9-k, 1))
	}
	return channel(0), channel(8), channel(4)
}

func fromOklab(lightness, a, b float64) (red, green, blue float64) {
	cube := func(x float64) float64 { return x * x * x }
	l := cube(lightness + 0.3963377774*a + 0.2158037573*b)
	m := cube(lightness - 0.1055613458*a - 0.0638541728*b)
	s := cube(lightness - 0.0894841775*a - 1.2914855480*b)
	encode := func(linear float64) float64 {
		if linear <= 0.0031308 {
			return 12.92 * linear
		}
		return 1.055*math.Pow(linear, 1/2.4) - 0.055
	}
	return encode(4.0767416621*l - 3.3077115913*m + 0.2309699292*s),
		encode(-1.2684380046*l + 2.6097574011*m - 0.3413193965*s),
		encode(-0.0041960863*l - 0.7034186147*m + 1.7076147010*s)
}

// TokenColour also reads the bare "13, 110, 253" that frameworks keep in custom properties.
func TokenColour(value string) (Colour, bool) {
	if colour, ok := ParseColour(value); ok || strings.ContainsAny(value, "%(.") {
		return colour, ok
	}
	return ParseColour("rgb(" + value + ")")
}

// WithHexColours spells every colour in a value as [Colour.String] does.
func WithHexColours(value string) string {
	if !strings.ContainsAny(value, "(#") {
		return value
	}
	return Rewrite(value, func(word string) string {
		if colour, ok := ParseColour(word); ok && strings.ContainsAny(word, "(#") {
			return colour.String()
		}
		return word
	})
}
