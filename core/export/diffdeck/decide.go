package diffdeck

import (
	"cmp"
	"strconv"
	"strings"

	"stepglass/core/steps/mask"
)

const mostRedirects = 5

// Decide retries only where the server cannot have stored the video, since an upload has no idempotency key.
func Decide(attempt Attempt) (Decision, error) {
	decision := attempt.follow(attempt.Answer.judge())
	if attempt.Token != "" {
		decision.Message = strings.ReplaceAll(decision.Message, attempt.Token, mask.Placeholder)
	}
	decision.Message = line(decision.Message)
	return decision, nil
}

// verdict is what one answer means for its video, and for the others.
type verdict struct {
	action  Action
	others  effect
	message string
}

type effect int

const (
	goOn effect = iota
	pause
	stop
)

func (a *Answer) judge() verdict {
	if a.Status == 0 {
		return a.judgeFailure()
	}
	body, faultAt := parseJSON([]byte(a.Body))
	isPage := faultAt >= 0 && a.looksLikeAPage()
	problem := "the server answered " + strconv.Itoa(a.Status)
	if reason := cmp.Or(body.member("error").text, body.member("message").text, body.member("error").member("message").text); reason != "" {
		problem += ": " + reason
	} else if plain := strings.TrimSpace(a.Body); faultAt >= 0 && plain != "" && !isPage {
		problem += ": " + plain
	}

	switch success := a.Status/100 == 2; {
	case success && isPage:
		return verdict{Keep, stop, problem + " with a web page, such as a proxy's sign-in page, which confirms nothing; check the host"}
	case success && !a.BodySent:
		return verdict{Keep, goOn, problem + " before it had the whole video"}
	case success:
		return verdict{Confirm, goOn, body.member("url").text}
	// Only these two redirects repeat a POST.
	case (a.Status == 307 || a.Status == 308) && a.SameOrigin:
		return verdict{Follow, goOn, "the server redirects to " + mask.URL(a.Location)}
	case a.Status/100 == 3:
		return verdict{Keep, stop, "the server redirects to " + mask.URL(cmp.Or(a.Location, "nowhere")) +
			", where the token is not sent; check the host"}
	}
	switch a.Status {
	case 401, 403:
		return verdict{Keep, stop, problem + "; check the token"}
	case 402:
		return verdict{Keep, stop, "this repository lacks DiffDeck's recordings add-on (402), so no more videos are sent"}
	case 429, 503:
		return verdict{Retry, goOn, problem}
	case 502, 504:
		// A gateway has lost the answer of the server behind it.
		return verdict{a.unanswered(), goOn, problem}
	}
	return verdict{Keep, goOn, problem}
}

func (a *Answer) judgeFailure() verdict {
	switch {
	case a.Interrupted:
		return verdict{a.unanswered(), stop, "interrupted"}
	case a.TimedOut:
		return verdict{a.unanswered(), pause, "the server went silent: " + a.Cause}
	case a.Connected:
		return verdict{a.unanswered(), goOn, "the connection broke: " + a.Cause}
	}
	return verdict{Retry, goOn, "could not connect: " + a.Cause}
}

func (a *Answer) unanswered() Action {
	if a.Connected && a.BodySent {
		return Doubt
	}
	return Keep
}

func (a *Answer) looksLikeAPage() bool {
	const noContent = 204
	start := strings.TrimSpace(strings.TrimPrefix(a.Body, "\ufeff"))
	return strings.HasPrefix(start, "<") || a.Status != noContent && strings.Contains(strings.ToLower(a.ContentType), "html")
}
