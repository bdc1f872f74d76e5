package take

import (
	"fmt"
	"hash/crc32"
	"strings"

	"stepglass/core/cause/css"
	"stepglass/core/cause/pagemap"
	"stepglass/core/steps/mask"
)

// cleaner takes secrets, queries and whatever varies between runs out of a page's strings.
type cleaner struct {
	secrets *mask.Secrets
	names   map[string]string
}

func (c cleaner) text(text string) string {
	return c.secrets.Mask(strings.Join(strings.Fields(text), " "))
}

// name is for strings that come up many times.
func (c cleaner) name(name string) string {
	cleaned, ok := c.names[name]
	if !ok {
		const tail = len("… 123456")
		if cleaned = c.text(name); len(cleaned) > pagemap.MaxNameBytes {
			cleaned = fmt.Sprintf("%s… %06x", strings.ToValidUTF8(cleaned[:pagemap.MaxNameBytes-tail], ""), digest(cleaned))
		}
		c.names[name] = cleaned
	}
	return cleaned
}

// source keeps a URL's path: its host and port vary with the machine, and its query may be a credential.
func (c cleaner) source(url string) string {
	if data, ok := strings.CutPrefix(url, "data:"); ok {
		return "data:" + data[:max(0, strings.IndexAny(data[:min(len(data), 40)], ";,"))] + fmt.Sprintf(" %06x", digest(data))
	}
	if strings.HasPrefix(url, "blob:") {
		return "blob:"
	}
	if end := strings.IndexAny(url, "?#;"); end >= 0 {
		url = url[:end]
	}
	if scheme, rest, absolute := strings.Cut(url, "//"); absolute && !strings.Contains(scheme, "/") {
		_, url, _ = strings.Cut(rest, "/")
		url = "/" + url
		if scheme == "file:" {
			url = url[strings.LastIndexByte(url, '/')+1:]
		}
	}
	return c.name(url)
}

// value cleans a CSS value. Strings in it, which may be text that is not shown, stay only where keep says so.
func (c cleaner) value(value string, keep func(quoted string) bool) string {
	if strings.ContainsAny(value, `"'(`) {
		value = css.Rewrite(value, func(word string) string {
			if url, ok := strings.CutPrefix(word, "url("); ok {
				return "url(" + c.source(strings.Trim(url, `"') `)) + ")"
			}
			if (word[0] == '"' || word[0] == '\'') && !keep(word) {
				return `"…"`
			}
			return word
		})
	}
	return c.name(css.WithHexColours(value))
}

// digest tells strings apart, and is too short to give one away.
func digest(data string) uint32 {
	return crc32.ChecksumIEEE([]byte(data)) >> 11
}
