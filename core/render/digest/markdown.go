package digest

import (
	"fmt"
	"strings"

	"stepglass/core/render/text"
)

const (
	// GitHub drops a step's whole summary if it is larger than this.
	summaryLimitBytes = 1 << 20
	// The rest is left to whatever else the step writes.
	ownLimitBytes = 256 << 10
	namesInARow   = 5
	longestCell   = 300
)

// Markdown lays the digest out for GitHub's step summary, which has usedBytes in it so far.
func (d Digest) Markdown(commands Commands, usedBytes int) string {
	if len(d.Sections)+len(d.Notes) == 0 {
		return ""
	}
	var foot strings.Builder
	foot.WriteString("\n")
	for _, note := range d.Notes {
		foot.WriteString("- " + cell(note) + "\n")
	}
	if len(d.Offers) > 0 {
		foot.WriteString("\nUnpack this run's results in your checkout, and then:\n\n")
	}
	for _, offer := range d.Offers {
		foot.WriteString("- " + cell(offer.Purpose) + ": " + code(offer.Command) + "\n")
	}
	const title, headAndLastRowBytes = "\n### stepglass\n", 300
	room := min(summaryLimitBytes-usedBytes, ownLimitBytes) - len(title) - foot.Len() - len(d.Sections)*headAndLastRowBytes
	if room < 0 {
		return ""
	}
	head, lastCell := "\n| Cause | Count | Change | Snapshots |\n|---|--:|---|---|\n", ""
	if commands.Stepglass != "" {
		head, lastCell = "\n| Cause | Count | Change | Snapshots | Accept with |\n|---|--:|---|---|---|\n", " |"
	}
	var out strings.Builder
	out.WriteString(title)
	for _, section := range d.Sections {
		out.WriteString("\n**" + section.Headline + "**\n")
		if len(section.Rows) > 0 {
			out.WriteString(head)
		}
		for i, row := range section.Rows {
			line := row.markdown(commands)
			if len(line) > room {
				out.WriteString("| | | " + section.leftOut(i) + " | |" + lastCell + "\n")
				break
			}
			room -= len(line)
			out.WriteString(line)
		}
	}
	return out.String() + foot.String() + d.filesAsMarkdown(room)
}

func (r Row) markdown(commands Commands) string {
	var names []string
	for _, member := range r.Members[:min(len(r.Members), namesInARow)] {
		name := member.Name
		if member.Test != "" {
			name = member.Label()
		}
		names = append(names, cell(name))
	}
	if more := len(r.Members) - namesInARow; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	line := fmt.Sprintf("| %s | %d | %s | %s |", cell(r.ID), r.Count, cell(r.Text)+r.Remark(), strings.Join(names, "<br>"))
	if commands.Stepglass == "" {
		return line + "\n"
	}
	accept := ""
	if r.Alone > 0 {
		accept = code(commands.Line("accept", "--cause", r.ID))
	}
	return line + " " + accept + " |\n"
}

func cell(s string) string { return escaped(text.Cut(text.Printable(s), longestCell)) }

// escaped keeps text from becoming markup. GitHub finds mentions and links after escapes are read,
// so those are broken up by a comment.
func escaped(s string) string {
	var out strings.Builder
	for _, r := range s {
		switch {
		case r == '<' || r == '>' || r == '&':
			out.WriteString(map[rune]string{'<': "&lt;", '>': "&gt;", '&': "&amp;"}[r])
		case strings.ContainsRune("\\`*_[]|~$!", r):
			out.WriteString(`\` + string(r))
		case r == '@' || r == '/' && strings.HasSuffix(out.String(), ":") || r == '.' && strings.HasSuffix(out.String(), "www"):
			out.WriteString("<!---->" + string(r) + "<!---->")
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func code(command string) string {
	if strings.ContainsAny(command, "`|") {
		return "<code>" + escaped(command) + "</code>"
	}
	return "`" + command + "`"
}
