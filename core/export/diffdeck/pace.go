package diffdeck

import (
	"strconv"
	"strings"
	"time"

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

// follow works out what a verdict does to the video's tries and to the pace of all uploads.
func (a *Attempt) follow(v verdict) Decision {
	now, pace, tries := timeline.WholeMs(a.Now), a.Pace, a.Tries
	if v.action == Confirm {
		pace.WastedMs, pace.PausedUntil = 0, 0
		return Decision{Confirm, v.message, tries, pace}
	}

	// A server that is slow to fail must not cost its time once for each video either.
	pace.WastedMs += timeline.WholeMs(a.TookMs)
	if v.action != Follow && pace.WastedMs >= a.TimeoutMs {
		pace.PausedUntil = max(pace.PausedUntil, now+2*a.TimeoutMs)
	}
	switch v.action {
	case Follow:
		if tries.Redirects++; tries.Redirects > mostRedirects {
			v = verdict{Keep, stop, v.message + ", and on and on; check the host"}
		}
	case Retry:
		askedMs := a.retryAfterMs()
		waitMs := max(askedMs, a.backOffMs())
		tries = Tries{Failures: tries.Failures + 1, WaitedMs: tries.WaitedMs + waitMs}
		switch {
		case askedMs > mostWaitMs:
			v = verdict{Keep, stop, v.message + "; it asks for a wait of " + strconv.FormatInt(askedMs/1000, 10) + " s"}
		case tries.Failures >= mostAttempts || tries.WaitedMs > mostWaitMs:
			v.action, v.others = Keep, pause
		case pace.Stopped || now < pace.PausedUntil:
			v.action = Keep
		default:
			pace.RetryAt = max(pace.RetryAt, now+waitMs)
		}
	}
	if v.others == pause {
		pace.PausedUntil = max(pace.PausedUntil, now+pauseMs)
	}
	pace.Stopped = pace.Stopped || v.others == stop
	return Decision{v.action, v.message, tries, pace}
}

func (a *Attempt) backOffMs() int64 {
	doubled := int64(firstWaitMs) << min(max(a.Tries.Failures, 0), mostAttempts)
	return timeline.WholeMs(float64(doubled) * (1 + min(max(a.Jitter, 0), 1)/4))
}

// retryAfterMs reads either form of the header: seconds, or a date.
func (a *Attempt) retryAfterMs() int64 {
	header := strings.TrimSpace(a.Answer.RetryAfter)
	if seconds, err := strconv.ParseFloat(header, 64); err == nil {
		return timeline.WholeMs(seconds * 1000)
	}
	if date, err := time.ParseInLocation("Mon, 02 Jan 2006 15:04:05 GMT", header, time.UTC); err == nil {
		return date.UnixMilli() - timeline.WholeMs(a.Now)
	}
	return 0
}
