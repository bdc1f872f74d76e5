package diffdeck

import (
	"strings"
	"testing"
)

const now = 784111777000 // Sun, 06 Nov 1994 08:49:37 GMT

func decide(attempt Attempt) Decision {
	attempt.Now, attempt.TimeoutMs = now, 30_000
	decision, _ := Decide(attempt)
	return decision
}

func answered(status int, body string) Answer {
	return Answer{Status: status, Body: body, Connected: true, BodySent: true}
}

func TestWhatEachAnswerMeans(t *testing.T) {
	paused, stopped := Pace{PausedUntil: now + pauseMs}, Pace{Stopped: true}
	typed := func(status int, body string) Answer {
		return Answer{Status: status, Body: body, ContentType: "Text/HTML; charset=utf-8", BodySent: true}
	}
	for _, c := range []struct {
		answer Answer
		action Action
		pace   Pace
		said   string
	}{
		{answered(204, ""), Confirm, Pace{}, ""},
		{answered(200, `{"url":"u\u001b[2J"}`), Confirm, Pace{}, "u"},
		{answered(200, "OK"), Confirm, Pace{}, ""},
		{typed(200, `{"url":"u"}`), Confirm, Pace{}, "u"},
		{typed(204, ""), Confirm, Pace{}, ""},
		{typed(200, "Sign in"), Keep, stopped, "the server answered 200 with a web page"},
		{answered(200, "\ufeff\n<!doctype html>"), Keep, stopped, "the server answered 200 with a web page"},
		{Answer{Status: 201, Connected: true}, Keep, Pace{}, "the server answered 201 before it had the whole video"},
		{Answer{Cause: "c"}, Retry, Pace{RetryAt: now + 500}, "could not connect: c"},
		{Answer{Status: 429, RetryAfter: "7"}, Retry, Pace{RetryAt: now + 7000}, "the server answered 429"},
		{Answer{Status: 429, RetryAfter: "Sun, 06 Nov 1994 08:49:47 GMT"}, Retry, Pace{RetryAt: now + 10_000}, "the server answered 429"},
		{Answer{Status: 503, RetryAfter: "soon"}, Retry, Pace{RetryAt: now + 500}, "the server answered 503"},
		{Answer{Status: 429, RetryAfter: "3600"}, Keep, stopped, "the server answered 429; it asks for a wait of 3600 s"},
		{Answer{Connected: true, Cause: "c"}, Keep, Pace{}, "the connection broke: c"},
		{Answer{Connected: true, BodySent: true, Cause: "c"}, Doubt, Pace{}, "the connection broke: c"},
		{Answer{Connected: true, TimedOut: true, Cause: "c"}, Keep, paused, "the server went silent: c"},
		{Answer{Connected: true, BodySent: true, TimedOut: true}, Doubt, paused, "the server went silent"},
		{Answer{BodySent: true, Interrupted: true}, Keep, stopped, "interrupted"},
		{Answer{Connected: true, BodySent: true, Interrupted: true}, Doubt, stopped, "interrupted"},
		{answered(504, "<html>"), Doubt, Pace{}, "the server answered 504"},
		{answered(413, `{"message":"big"}`), Keep, Pace{}, "the server answered 413: big"},
		{answered(401, `{"error":"bad xyz"}`), Keep, stopped, "the server answered 401: bad •••; check the token"},
		{Answer{Status: 308, Location: "/a", SameOrigin: true}, Follow, Pace{}, "the server redirects to /a"},
		{Answer{Status: 302, Location: "/a", SameOrigin: true}, Keep, stopped, "the server redirects to /a, where"},
		{Answer{Status: 307, Location: "//b"}, Keep, stopped, "the server redirects to //b, where"},
	} {
		got := decide(Attempt{Answer: c.answer, Token: "xyz"})
		if got.Action != c.action || got.Pace != c.pace || !strings.HasPrefix(got.Message, c.said) || strings.ContainsAny(got.Message, "<\x1b") {
			t.Errorf("%+v: %+v", c.answer, got)
		}
	}
}

func TestRepeatsAreBounded(t *testing.T) {
	for _, c := range []struct {
		answer   Answer
		requests int
		pace     Pace
	}{
		{Answer{Status: 503}, 4, Pace{RetryAt: now + 2500, PausedUntil: now + pauseMs}},
		{Answer{Status: 429, RetryAfter: "40"}, 2, Pace{RetryAt: now + 40_000, PausedUntil: now + pauseMs}},
		{Answer{Status: 307, SameOrigin: true}, 6, Pace{Stopped: true}},
	} {
		last, requests := Decision{}, 0
		for ; last.Action != Keep && requests < 100; requests++ {
			last = decide(Attempt{Answer: c.answer, Tries: last.Tries, Pace: last.Pace, Jitter: 1})
		}
		if requests != c.requests || last.Pace != c.pace {
			t.Errorf("%+v: %d requests, %+v", c.answer, requests, last.Pace)
		}
	}
}

func TestSlowFailuresPauseUntilASuccess(t *testing.T) {
	first := decide(Attempt{Answer: answered(500, ""), TookMs: 20_000})
	second := decide(Attempt{Answer: answered(500, ""), TookMs: 20_000, Pace: first.Pace})
	if first.Pace.PausedUntil != 0 || second.Pace.PausedUntil != now+60_000 {
		t.Error(first, second)
	}
	if got := decide(Attempt{Answer: answered(503, ""), Pace: second.Pace}); got.Action != Keep {
		t.Error("a retry during a pause:", got)
	}
	second.Pace.Stopped = true
	if got := decide(Attempt{Answer: answered(200, ""), Pace: second.Pace}); got.Pace != (Pace{Stopped: true}) {
		t.Error("a success ends a pause, and no stop:", got)
	}
}
