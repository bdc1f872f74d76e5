package step

import "strings"

// parseAssertion reads `Expect "soft not toHaveText" locator`, `expect.soft.not.toHaveText`, or a custom message.
func (s *Step) parseAssertion() {
	s.Verb, s.Locator = Expect, s.Subtitle
	title := s.Title
	if rest, quoted := strings.CutPrefix(title, `Expect "`); quoted {
		end := closingQuote(rest, 0, s.Subtitle != "")
		if s.parseMatcher(rest[:end], ' ') {
			s.wordsEnd += len(`Expect "`)
			if end+2 < len(rest) {
				s.Locator = rest[end+2:]
			}
			return
		}
	}
	if rest, dotted := strings.CutPrefix(title, "expect."); dotted && s.parseMatcher(rest, '.') {
		s.wordsEnd += len("expect.")
		return
	}
	if at := locatorStart(title); at > 0 && s.Subtitle == "" {
		title, s.Locator = title[:at-1], title[at:]
	}
	// Playwright 1.53 and 1.54 give the matcher bare.
	if !s.parseMatcher(title, ' ') || !strings.HasPrefix(s.Matcher, "to") {
		s.Matcher, s.Poll, s.Not, s.wordsEnd, s.Message = "", false, false, 0, title
	}
}

// SnapshotName is the name in a title such as `Expect "toHaveScreenshot(a.png)"`, where Playwright gives one.
func SnapshotName(title string) string {
	for _, call := range [...]string{"Screenshot(", "Snapshot("} {
		if _, rest, named := strings.Cut(title, call); named {
			if name, _, quoted := strings.Cut(rest, `)"`); quoted {
				return name
			}
			return rest[:max(0, strings.LastIndexByte(rest, ')'))]
		}
	}
	return ""
}

func (s *Step) parseMatcher(words string, separator byte) bool {
	// toHaveScreenshot(name.png) carries an argument.
	words, _, _ = strings.Cut(words, "(")
	for rest := words; ; {
		end := strings.IndexByte(rest, separator)
		if end < 0 {
			s.Matcher, s.wordsEnd = rest, len(words)
			return rest != ""
		}
		switch rest[:end] {
		case "poll":
			s.Poll = true
		case "not":
			s.Not = true
		case "soft", "resolves", "rejects":
		default:
			return false
		}
		rest = rest[end+1:]
	}
}
