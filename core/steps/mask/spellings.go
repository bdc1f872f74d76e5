package mask

import (
	"encoding/base64"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"
)

// A longer value is sought in pieces, which bounds the work at each position of a text.
const pieceBytes = 128

var (
	jsonEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	escapeSigns = strings.NewReplacer(`\`, "%5C", "%", "%25", "&", "%26")
)

// sought is a list of secrets in all the forms under which they are found. It is never changed.
type sought struct {
	secrets              []string
	spellings, ungrouped valueSet
}

// lastSought saves the work for all but the first test, since a run's secrets seldom change.
var lastSought atomic.Pointer[sought]

func soughtFor(secrets []string) *sought {
	secrets = slices.Compact(slices.Sorted(slices.Values(secrets)))
	if last := lastSought.Load(); last != nil && slices.Equal(last.secrets, secrets) {
		return last
	}
	// They may be parts of a request, which they would outlive.
	for i, secret := range secrets {
		secrets[i] = strings.Clone(secret)
	}
	next := newSought(secrets)
	lastSought.Store(next)
	return next
}

func newSought(secrets []string) *sought {
	var spellings, ungrouped []string
	for _, secret := range secrets {
		if secret = strings.TrimSpace(secret); !isSought(secret) {
			continue
		}
		spellings = appendSpellings(spellings, secret)
		if len(secret) <= pieceBytes && strings.ContainsAny(secret, digits) {
			if plain, _ := ungroup(secret); len(plain) >= shortestMixed {
				ungrouped = append(ungrouped, plain)
			}
		}
	}
	return &sought{secrets, newValueSet(spellings), newValueSet(ungrouped)}
}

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
		values = appendPieces(values, plain)
		if len(plain) >= shortestMixed {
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
