package review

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

// StepSummary is a Markdown table of the groups, with the commands that accept them.
func StepSummary(request StepSummaryRequest) (Text, error) {
	groups := groupItems(gather(request.Sources))
	var acceptable []*item
	total := 0
	for _, group := range groups {
		if total += len(group); group[0].Refusal == "" {
			acceptable = append(acceptable, group...)
		}
	}
	head := "\n### stepglass: " + text.Count(total, "snapshot") + " to review\n\n| Count | Change | Snapshots | Accept with |\n|--:|---|---|---|\n"
	foot := ""
	if len(acceptable) > 0 {
		// An indented block, unlike a fenced one, cannot be ended by what it holds.
		foot = "\nUnpack this run's results in your checkout. Then step through the changes, or accept them all:\n\n" +
			"    " + request.Accept.Line() + "\n    " + request.Accept.Line("--all") + "\n"
	}
	const moreRow = "| | and %s | | |\n"
	room := min(summaryLimitBytes-request.UsedBytes, ownLimitBytes) - len(head) - len(foot) - 2*len(moreRow) - 20
	if total == 0 || room < 0 {
		return Text{}, nil
	}
	var rows strings.Builder
	for i, group := range groups {
		line := row(group, request)
		if rows.Len()+len(line) > room {
			fmt.Fprintf(&rows, moreRow, text.Count(len(groups)-i, "more group"))
			break
		}
		rows.WriteString(line)
	}
	return Text{head + rows.String() + foot + "\n"}, nil
}

func row(group []*item, request StepSummaryRequest) string {
	var names []string
	for _, it := range group[:min(len(group), namesInARow)] {
		names = append(names, cell(it.Label))
	}
	if more := len(group) - namesInARow; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	accept := "cannot be accepted: " + cell(group[0].Refusal)
	if group[0].Refusal == "" {
		accept = code(request.Accept.Line(jointSelector(group)))
	}
	return fmt.Sprintf("| %d | %s | %s | %s |\n", len(group), cell(groupTitle(group[0])), strings.Join(names, "<br>"), accept)
}

// cell keeps text from becoming markup. GitHub finds mentions and links after escapes are read,
// so those are broken up by a comment.
func cell(s string) string {
	var out strings.Builder
	for _, r := range text.Cut(text.Printable(s), longestCell) {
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
		return "<code>" + cell(command) + "</code>"
	}
	return "`" + command + "`"
}
