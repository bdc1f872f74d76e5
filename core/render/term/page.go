// Package term writes text, links and pictures for a terminal. It never asks the terminal anything.
package term

import (
	"fmt"
	"strings"

	"stepglass/core/render/text"
)

const (
	defaultColumns = 100
	separator      = " · "
)

// Style is a pair of SGR sequences.
type Style struct{ on, off string }

// The styles in use.
var (
	Plain  = Style{}
	Dim    = Style{"\x1b[2m", "\x1b[22m"}
	Red    = Style{"\x1b[31m", "\x1b[39m"}
	Yellow = Style{"\x1b[33m", "\x1b[39m"}
)

// Page collects indented lines. All text that goes in is made printable.
type Page struct {
	terminal Terminal
	indent   string
	out      strings.Builder
}

// NewPage starts an empty page.
func NewPage(terminal Terminal, indent int) *Page {
	return &Page{terminal: terminal, indent: strings.Repeat(" ", indent)}
}

func (p *Page) String() string { return p.out.String() }

// columns is the room for a line. The last column stays empty, since terminals disagree on when it wraps.
func (p *Page) columns() int {
	columns := p.terminal.Columns
	if columns <= 0 {
		columns = defaultColumns
	}
	return max(1, min(columns, 1000)-len(p.indent)-1)
}

// Line writes one line, however long.
func (p *Page) Line(style Style, line string) {
	if line != "" {
		p.out.WriteString(p.indent + p.styled(style, text.Printable(line)))
	}
	p.out.WriteByte('\n')
}

// Phrases writes a line whose parts are joined by " · ", breaking between them where it is too wide.
func (p *Page) Phrases(style Style, line string) {
	current := ""
	for phrase := range strings.SplitSeq(text.Printable(line), separator) {
		switch {
		case current == "":
			current = phrase
		case p.fits(current + separator + phrase):
			current += separator + phrase
		default:
			p.Line(style, current)
			current = phrase
		}
	}
	p.Line(style, current)
}

func (p *Page) fits(line string) bool {
	return p.terminal.Columns <= 0 || text.Columns(line) <= p.columns()
}

func (p *Page) styled(style Style, s string) string {
	if !p.terminal.Colors {
		return s
	}
	return style.on + s + style.off
}

// Links writes a file's path and, if there is one, a named link after it.
// Without colours the path is whole and the other link's URL is spelt out.
func (p *Page) Links(file Link, other *Link) {
	path, rest, restText := text.Printable(file.Text), "", ""
	if other != nil {
		restText = separator + text.Printable(other.Text)
		rest = restText + ": " + escapeURL(other.URL)
		if p.terminal.Colors {
			rest = separator + hyperlink(text.Printable(other.Text), other.URL)
		}
	}
	if p.terminal.Colors && file.URL != "" {
		if !p.fits(path + restText) {
			path = text.KeepEnd(path, max(12, p.columns()-text.Columns(restText)))
		}
		path = hyperlink(path, file.URL)
	}
	p.out.WriteString(p.indent + p.styled(Dim, path+rest) + "\n")
}

func hyperlink(label, url string) string {
	return "\x1b]8;;" + escapeURL(url) + "\x1b\\" + label + "\x1b]8;;\x1b\\"
}

// escapeURL leaves only the bytes that OSC 8 allows.
func escapeURL(url string) string {
	var out strings.Builder
	for _, b := range []byte(url) {
		if b > ' ' && b < 0x7f {
			out.WriteByte(b)
		} else {
			fmt.Fprintf(&out, "%%%02X", b)
		}
	}
	return out.String()
}
