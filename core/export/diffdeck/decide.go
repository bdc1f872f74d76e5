package diffdeck

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"stepglass/core/steps/mask"
	"stepglass/core/steps/timeline"
)

const (
	mostAttempts = 4
	// The wait doubles with each attempt.
	firstWaitMs = 500
	// One video's waits add up to no more than this, whatever Retry-After asks.
	mostWaitMs = 60_000
	// A server that seems down is left alone for this long.
	pauseMs = 60_000
)

// Decide retries only where the server cannot have stored the video, since an upload has no idempotency key.
func Decide(attempt Attempt) (Decision, error) {
	decision := attempt.decide()
	if attempt.Token != "" {
		decision.Message = strings.ReplaceAll(decision.Message, attempt.Token, mask.Placeholder)
	}
	decision.Message = line(decision.Message)
	return decision, nil
}

func (a Attempt) decide() Decision {
	switch a.Failure {
	case NoConnection:
		return a.retry("could not connect: " + a.Cause)
	case Silent:
		return Decision{Pause, pauseMs, "the server went silent: " + a.Cause}
	case Broken:
		return Decision{Action: Keep, Message: "the connection broke: " + a.Cause}
	}
	body, faultAt := parseJSON([]byte(a.Body))
	problem := "the server answered " + strconv.Itoa(a.Status)
	if reason := cmp.Or(body.member("error").text, body.member("message").text, body.member("error").member("message").text); reason != "" {
		problem += ": " + reason
	} else if plain := strings.TrimSpace(a.Body); faultAt >= 0 && plain != "" && plain[0] != '<' {
		problem += ": " + plain
	}

	switch a.Status / 100 {
	case 2:
		return Decision{Action: Confirm, Message: body.member("url").text}
	case 3:
		return Decision{Action: Stop, Message: "the server redirects to " + mask.URL(cmp.Or(a.Location, "nowhere")) +
			", where the token is not sent; check the host"}
	}
	switch a.Status {
	case 401, 403:
		return Decision{Action: Stop, Message: problem + "; check the token"}
	case 402:
		return Decision{Action: Stop, Message: "this repository lacks DiffDeck's recordings add-on (402), so no more videos are sent"}
	case 429, 503:
		return a.retry(problem)
	}
	return Decision{Action: Keep, Message: problem}
}

func (a Attempt) retry(problem string) Decision {
	askedMs := a.retryAfterMs()
	backOffMs := float64(int(firstWaitMs)<<min(max(a.Number-1, 0), mostAttempts)) * (1 + min(max(a.Jitter, 0), 1)/4)
	waitMs := max(askedMs, timeline.WholeMs(backOffMs))
	if askedMs > mostWaitMs {
		return Decision{Action: Stop, Message: problem + "; it asks for a wait of " + strconv.FormatInt(askedMs/1000, 10) + " s"}
	}
	if a.Number >= mostAttempts || timeline.WholeMs(a.WaitedMs)+waitMs > mostWaitMs {
		return Decision{Pause, pauseMs, problem}
	}
	return Decision{Retry, waitMs, problem}
}

// retryAfterMs reads either form of the header: seconds, or a date.
func (a Attempt) retryAfterMs() int64 {
	header := strings.TrimSpace(a.RetryAfter)
	if seconds, err := strconv.ParseFloat(header, 64); err == nil {
		return timeline.WholeMs(seconds * 1000)
	}
	if date, err := time.ParseInLocation("Mon, 02 Jan 2006 15:04:05 GMT", header, time.UTC); err == nil {
		return date.UnixMilli() - timeline.WholeMs(a.Now)
	}
	return 0
}
