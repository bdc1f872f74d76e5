package mask

import (
	"slices"
	"strings"
	"unicode"
)

// words gives "x api key" for X-Api-Key, xApiKey and X_API_KEY2.
func words(name string) []string {
	all := make([]string, 0, 8)
	start, afterLower := -1, false
	for at, r := range name {
		isLetter := unicode.IsLetter(r)
		if start >= 0 && (!isLetter || afterLower && unicode.IsUpper(r)) {
			all, start = append(all, strings.ToLower(name[start:at])), -1
		}
		if start < 0 && isLetter {
			start = at
		}
		afterLower = unicode.IsLower(r)
	}
	if start >= 0 {
		all = append(all, strings.ToLower(name[start:]))
	}
	return all
}

// These are sought inside words too.
var passwordWords = [...]string{
	"password", "passwd", "passphrase", "passcode", "credential", "passwort", "kennwort", "wachtwoord", "contraseña",
	"lösenord", "hasło", "пароль", "密码", "密碼", "パスワード", "비밀번호",
}

func namesSecret(all []string) bool {
	for i, word := range all {
		switch word {
		case "pw", "pwd", "pass", "passe", "senha", "pin", "otp", "totp", "mfa", "cvv", "cvc", "ssn", "jwt", "authorization",
			"cookie", "apikey", "cardnumber", "sessionid":
			return true
		}
		if i > 0 && (word == "key" || word == "number" || word == "card" || word == "id" || word == "code") {
			switch all[i-1] + " " + word {
			case "api key", "access key", "private key", "subscription key", "license key", "card number", "cc number", "credit card",
				"session id", "security code", "verification code", "recovery code", "backup code", "time code", "auth code":
				return true
			}
		}
		if strings.HasSuffix(word, "token") || strings.HasSuffix(word, "secret") ||
			len(word) >= len("passwd") && slices.ContainsFunc(passwordWords[:], func(part string) bool { return strings.Contains(word, part) }) {
			return true
		}
	}
	return false
}

// hintsAtSecret is true of words that are as often harmless, so that the value must decide.
func hintsAtSecret(all []string) bool {
	for i, word := range all {
		switch word {
		case "key", "card", "sig", "signature", "session", "sid", "auth", "access", "nonce", "ticket":
			return true
		case "code":
			harmless := [...]string{"zip", "post", "postal", "promo", "coupon", "discount", "country", "area", "product", "status", "error"}
			if i == 0 || !slices.Contains(harmless[:], all[i-1]) {
				return true
			}
		}
	}
	return false
}

// isSecretName judges the name of a variable, a member, a header or a parameter.
func isSecretName(name string) bool {
	all := words(name)
	if !namesSecret(all) {
		return false
	}
	switch all[len(all)-1] {
	case "input", "field", "box", "label", "placeholder", "selector", "locator", "button", "link", "form", "page", "title", "url",
		"uri", "endpoint", "path", "file", "type", "name", "error", "message", "hint", "policy", "length", "count", "at",
		"required", "enabled", "banner", "consent":
		return false
	}
	return true
}

// IsSecretField judges a field by its locator or its element, and by its value where the name leaves doubt.
func IsSecretField(field, value string) bool {
	all := words(field)
	return namesSecret(all) || mayBeCode(value) && hintsAtSecret(all)
}

// isCommon is true of words that any suite is full of. Hiding one everywhere would garble the text and give it away.
func isCommon(value string) bool {
	switch strings.ToLower(value) {
	case "password", "pass", "secret", "token", "admin", "administrator", "root", "user", "username", "guest", "test", "testing",
		"demo", "login", "example", "default", "postgres", "mysql", "redis", "playwright", "local", "localhost", "wrong", "invalid",
		"incorrect", "valid", "correct", "bad", "short", "weak", "empty", "different", "mismatch", "other", "new", "old", "none",
		"true", "false", "null", "undefined", Placeholder:
		return true
	}
	return false
}

// IsHarmlessHeader is true of the headers whose values are shown. A URL in one is masked like any other.
func IsHarmlessHeader(name string) bool {
	name = strings.ToLower(name)
	switch name {
	case "accept", "age", "allow", "cache-control", "connection", "date", "etag", "expires", "host", "keep-alive", "last-modified",
		"location", "origin", "pragma", "priority", "range", "referer", "referrer-policy", "retry-after", "server",
		"strict-transport-security", "traceparent", "transfer-encoding", "upgrade", "upgrade-insecure-requests", "user-agent", "vary",
		"via", "www-authenticate", "x-content-type-options", "x-frame-options", "x-powered-by", "x-requested-with", "x-xss-protection":
		return true
	}
	families := [...]string{"accept-", "access-control-", "content-", "cross-origin-", "if-", "sec-ch-", "sec-fetch-", "x-ratelimit-", "test-tracking-"}
	return slices.ContainsFunc(families[:], func(start string) bool { return strings.HasPrefix(name, start) }) &&
		(strings.HasPrefix(name, "access-control-") || !isSecretName(name))
}
