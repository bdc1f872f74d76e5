package mask

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"
)

// A longer value is sought in pieces, which bounds the work at each position of a text.
const pieceBytes = 128

var (
	jsonEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	escapeSigns = strings.NewReplacer(`\`, "%5C", "%", "%25", "&", "%26")
)

// appendSpellings adds the forms under which a secret is sought.
func appendSpellings(values []string, secret string) []string {
	values = appendPieces(values, secret)
	if len(secret) >= shortestMixed {
		values = appendPieces(values, base64.RawStdEncoding.EncodeToString([]byte(secret)))
		values = appendPieces(values, strings.ToUpper(secret))
	}
	if strings.ContainsAny(secret, `\"`) {
		values = appendPieces(values, jsonEscapes.Replace(secret))
	}
	if classesIn(secret)&escapeMark == 0 && !strings.Contains(secret, "  ") {
		return values
	}
	// What looks like an escape in a secret may be one, or just those characters.
	for _, reading := range [...]string{secret, escapeSigns.Replace(secret)} {
		plain, _ := unescape(reading)
		if values = appendPieces(values, plain); len(plain) >= shortestMixed {
			values = appendPieces(values, strings.ToUpper(plain))
		}
	}
	// A diff shows each line by itself, and a title spells the line break as \n.
	if lines := strings.Split(strings.ReplaceAll(secret, `\n`, "\n"), "\n"); len(lines) > 1 {
		for _, line := range lines {
			if line = strings.TrimSpace(line); len(line) >= shortestWord {
				plain, _ := unescape(line)
				values = appendPieces(appendPieces(values, line), plain)
			}
		}
	}
	return values
}

func appendPieces(values []string, value string) []string {
	value = strings.TrimSpace(value)
	for len(value) > 2*pieceBytes {
		end := pieceBytes
		for end > pieceBytes-utf8.UTFMax && !utf8.RuneStart(value[end]) {
			end--
		}
		values, value = append(values, value[:end]), value[end:]
	}
	if isSought(value) {
		values = append(values, value)
	}
	return values
}
