package mask

import (
	"strings"

	"stepglass/core/render/text"
)

// MaskTexts hides secrets in what a terminal will show, and keeps its colours. It leaves other typed text alone.
func MaskTexts(request TextsRequest) (Texts, error) {
	secrets := Known(request.Secrets)
	masked := make([]string, len(request.Texts))
	for i, coloured := range request.Texts {
		masked[i] = replaceColoured(coloured, secrets.find(text.StripANSI(coloured)))
	}
	return Texts{masked}, nil
}

// FindSpellings lets a host point at secrets without writing them down.
func FindSpellings(request TextsRequest) (Spellings, error) {
	secrets := Known(request.Secrets)
	all := make([][]string, len(request.Texts))
	for i, coloured := range request.Texts {
		plain := text.StripANSI(coloured)
		var found spans
		secrets.findByValue(plain, found.add)
		for _, secret := range found.merged() {
			all[i] = append(all[i], plain[secret.start:secret.end])
		}
	}
	return Spellings{all}, nil
}

// replaceColoured takes positions in the text without its escape sequences, all of which stay.
func replaceColoured(coloured string, found []replacement) string {
	if len(found) == 0 {
		return coloured
	}
	var out strings.Builder
	out.Grow(len(coloured))
	for at, plainAt := 0, 0; at < len(coloured); {
		if coloured[at] == '\x1b' {
			end := at + 1 + text.EscapeLength(coloured[at+1:])
			out.WriteString(coloured[at:end])
			at = end
			continue
		}
		if len(found) > 0 && plainAt == found[0].end {
			found = found[1:]
		}
		if len(found) == 0 || plainAt < found[0].start {
			out.WriteByte(coloured[at])
		} else if plainAt == found[0].start {
			out.WriteString(found[0].with)
		}
		at, plainAt = at+1, plainAt+1
	}
	return out.String()
}
