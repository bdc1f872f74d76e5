package step

import "strings"

func (s *Step) parseTitle(minor int) {
	s.FullTitle = s.Title
	if s.Subtitle != "" {
		s.FullTitle += " " + s.Subtitle
	}
	switch s.Category {
	case "pw:api":
		if s.Title != "" && s.Title[0] >= 'a' && s.Title[0] <= 'z' {
			s.parseMethodCall(minor)
		} else {
			s.parseWordedCall()
		}
	case "expect":
		s.parseAssertion()
	case "step", "test.step":
		// Some versions file expect.poll and toPass here.
		if strings.HasPrefix(s.Title, "expect.") || strings.HasPrefix(s.Title, `Expect "`) {
			probe := *s
			probe.parseAssertion()
			if probe.Poll || probe.Matcher == "toPass" {
				*s = probe
			}
		}
	}
}

// parseWordedCall reads `Fill "text" getByLabel('Name')`, whose target is the subtitle from Playwright 1.63 on.
func (s *Step) parseWordedCall() {
	title := s.Title
	words, argument, target := len(title), span{}, s.Subtitle
	quote := strings.Index(title, ` "`)
	if locator := locatorStart(title); locator > 0 && (quote < 0 || locator < quote) {
		words, target = locator-1, title[locator:]
	} else if quote >= 0 {
		words, argument = quote, span{quote + 2, closingQuote(title, quote+2, s.Subtitle != "")}
		if argument.end+2 < len(title) {
			target = title[argument.end+2:]
		}
	}
	s.wordsEnd, s.Verb = words, verbOf(title[:words])
	if s.Verb == "" && s.Subtitle == "" {
		if described := s.parseDescribedTarget(); described != "" {
			argument, target = span{}, described
		}
	}

	switch {
	case s.Verb.takesURL():
		s.urlAt = argument
		if s.Subtitle != "" {
			s.urlAt = span{len(title) + 1, len(s.FullTitle)}
		}
		s.URL = s.urlAt.of(s.FullTitle)
		if s.Verb == Request {
			s.Value = title[:words]
		}
	case s.Verb.Types():
		s.Locator, s.valueAt, s.Value = target, argument, argument.of(title)
		s.valueUnreported = argument == span{} && s.Params == nil
	case s.Verb.takesKey():
		s.Locator, s.valueAt, s.Value = target, argument, argument.of(title)
	case s.Verb == Wait:
		s.Locator, s.Value = target, argument.of(title)
	default:
		s.Locator = target
	}
	if s.Params != nil {
		s.takeParams()
	}
}

// parseDescribedTarget reads `Click the red button`, which locator.describe() gives before Playwright 1.63.
func (s *Step) parseDescribedTarget() string {
	const longestVerb = len("Scroll into view")
	for end := min(longestVerb, len(s.Title)-1); end > 0; end-- {
		if s.Title[end] != ' ' {
			continue
		}
		// "Clear cookies" and its like are calls of their own.
		if verb := verbOf(s.Title[:end]); verb.IsUserAction() && verb != Clear {
			s.Verb, s.wordsEnd = verb, end
			return s.Title[end+1:]
		}
	}
	return ""
}

func (s *Step) takeParams() {
	params := s.Params
	if params.URL != "" {
		s.URL = params.URL
	}
	// Playwright cuts a long parameter, but not the title.
	if s.Verb.Types() && params.Value != "" && (s.Value == "" || !strings.HasSuffix(params.Value, "…")) {
		s.Value = params.Value
	}
	if s.Verb == Drag && params.Source != "" {
		s.Locator, s.DropLocator = params.Source, params.Target
		s.FullTitle = s.Title + " " + params.Source + " to " + params.Target
	}
}

// closingQuote finds the end of an argument, in which quotes are not escaped. In doubt the argument
// is the longer reading, so that all of it is masked.
func closingQuote(title string, from int, endsTitle bool) int {
	if !endsTitle {
		for end := len(title); ; {
			if end = strings.LastIndex(title[:end], `" `); end < from {
				break
			}
			if StartsLocator(title[end+2:]) && strings.HasSuffix(title, ")") {
				return end
			}
		}
	}
	if end := strings.LastIndexByte(title, '"'); end >= from {
		return end
	}
	return len(title)
}

// locatorStart finds the first locator that follows a space, or gives -1.
func locatorStart(title string) int {
	if !strings.HasSuffix(title, ")") {
		return -1
	}
	for i := 1; i < len(title); i++ {
		if title[i-1] == ' ' && StartsLocator(title[i:]) {
			return i
		}
	}
	return -1
}

// StartsLocator tells a locator's call from a selector or a description.
func StartsLocator(s string) bool {
	return strings.HasPrefix(s, "getBy") || strings.HasPrefix(s, "locator(") || strings.HasPrefix(s, "frameLocator(")
}
