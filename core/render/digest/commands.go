package digest

import (
	"slices"
	"strings"

	"stepglass/core/render/shell"
)

func (c Commands) line(program string, arguments ...string) string {
	line := program + " " + shell.Join(c.Shell, arguments...)
	if c.Folder != "" {
		return "cd " + shell.Quote(c.Shell, shell.Path(c.Folder)) + " && " + line
	}
	return line
}

// Line is one of stepglass's commands, with --from unless the results are just those of the default folder.
func (c Commands) Line(arguments ...string) string {
	isElsewhere := func(dir string) bool { return !strings.HasPrefix(dir+"/", "test-results/") }
	if !slices.Contains(c.From, "test-results") || slices.ContainsFunc(c.From, isElsewhere) {
		for _, dir := range c.From {
			arguments = append(slices.Clip(arguments), "--from", shell.Path(dir))
		}
	}
	return c.line(c.Stepglass, arguments...)
}

// Mask is the option that would cover these elements, or "".
func Mask(locator string, selectors []string) string {
	if locator == "" || len(selectors) == 0 {
		return strings.Join(selectors, ", ")
	}
	calls := make([]string, len(selectors))
	for i, selector := range selectors {
		calls[i] = locator + "('" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(selector) + "')"
	}
	return "mask: [" + strings.Join(calls, ", ") + "]"
}
