package mask

import "strings"

// URL hides the password of one URL, whole or relative, and the query and fragment values that are not short and plain.
func URL(url string) string {
	var found spans
	findInURL(url, true, false, found.add)
	return replace(url, found.merged())
}

// WithoutUser drops a URL's user name and password.
func WithoutUser(url string) string {
	if _, end := passwordIn(url); end > 0 {
		return url[:strings.Index(url, "://")+len("://")] + url[end+1:]
	}
	return url
}

func findInURL(url string, certain, secretsOnly bool, hide func(start, end int)) {
	hide(passwordIn(url))
	findInParameters(url, certain, func(start, end int, name string) {
		value := url[start:end]
		if isSecretParameter(name) || !isPlain(value) && (!secretsOnly || holdsSecretParameter(value)) {
			hide(start, end)
		}
	})
}

func isSecretParameter(name string) bool { return isSecretName(name) || hintsAtSecret(words(name)) }

// holdsSecretParameter looks into a value that is a URL itself, as a redirect's target is.
func holdsSecretParameter(value string) bool {
	plain, _ := unescape(value)
	name, _, named := strings.Cut(plain[strings.IndexByte(plain, '?')+1:], "=")
	return named && (isSecretParameter(name) || strings.Contains(plain, "&"))
}

// findInURLs takes each word of a text for a possible URL.
func findInURLs(text string, secretsOnly bool, hide func(start, end int)) {
	for at := 0; at < len(text); at++ {
		if classes[text[at]]&urlMark == 0 {
			continue
		}
		start, end := at, at
		for start > 0 && !endsURL(text[start-1]) {
			start--
		}
		for end < len(text) && !endsURL(text[end]) {
			end++
		}
		word := text[start:end]
		// What closes the call or string around a URL is not part of it.
		if opening := text[start:at]; strings.Contains(opening, "'") {
			word = word[:closingQuote(word, at-start)]
		} else if strings.Contains(opening, "(") {
			word = strings.TrimSuffix(strings.TrimRight(word, ",;"), ")")
		}
		word = strings.TrimSuffix(word, `\`)
		findInURL(word, strings.Contains(word, "://"), secretsOnly, func(from, to int) { hide(start+from, start+to) })
		at = end
	}
}

// closingQuote tells the quote that ends a string in source code from an apostrophe inside it.
func closingQuote(word string, from int) int {
	for at := from; at < len(word); at++ {
		if word[at] == '\'' && (at+1 == len(word) || strings.IndexByte(",);]}+.:", word[at+1]) >= 0) {
			return at
		}
	}
	return len(word)
}

func endsURL(c byte) bool { return c <= ' ' || c == '"' || c == '<' || c == '>' || c == '`' }

// passwordIn finds the password, or a user name that stands alone, as a token does.
func passwordIn(url string) (start, end int) {
	scheme := strings.Index(url, "://")
	if scheme < 0 {
		return 0, 0
	}
	start = scheme + len("://")
	authority := url[start:]
	if slash := strings.IndexAny(authority, "/?#"); slash >= 0 {
		// What cannot be a port is a password with such a sign in it, unescaped.
		if _, port, _ := strings.Cut(authority[:slash], ":"); strings.ContainsAny(port, "@]") || strings.Trim(port, "0123456789") == "" {
			authority = authority[:slash]
		}
	}
	at := strings.LastIndexByte(authority, '@')
	if at < 0 {
		return 0, 0
	}
	return start + strings.IndexByte(authority[:at], ':') + 1, start + at
}

// findInParameters finds the value of each name=value after ? or #. In what is certainly a URL,
// a part without a name is a value too, unless it is a route such as #/cart.
func findInParameters(url string, certain bool, hide func(start, end int, name string)) {
	for at := strings.IndexAny(url, "?#"); at >= 0 && at < len(url); {
		start, enders := at+1, "&#"
		isRoute := url[at] == '#' && (strings.HasPrefix(url[start:], "/") || strings.HasPrefix(url[start:], "!/"))
		if isRoute {
			enders = "?&#"
		}
		at = len(url)
		if next := strings.IndexAny(url[start:], enders); next >= 0 {
			at = start + next
		}
		name, value, named := strings.Cut(url[start:at], "=")
		// Base64 ends with = but has no name.
		if padded := named && len(name) >= shortestUnique && strings.Trim(value, "=") == ""; named && !padded {
			// In the selector #form[name=x], the bracket is still open.
			if certain || strings.Count(name, "[") == strings.Count(name, "]") {
				hide(start+len(name)+1, at, name)
			}
		} else if certain && !isRoute {
			hide(start, at, "")
		}
	}
}
