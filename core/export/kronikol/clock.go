package kronikol

import "time"

// instant is in microseconds since 1970.
type instant int64

// Kronikol's timestamps end with the year 9999.
const latestMs = 253402300000000

// clock gives each record a time of its own. Playwright's are whole milliseconds, and in a tie
// Kronikol would draw an action ahead of the step that holds it.
type clock struct {
	startMs float64
	last    instant
	// second and prefix remember the last date formatted.
	second int64
	prefix string
}

func newClock(startMs float64) clock { return clock{startMs: startMs, last: -1, second: -1} }

// next gives the time of something sinceStartMs into the test, later than every time given before.
func (c *clock) next(sinceStartMs float64) instant {
	c.last = max(c.last+1, c.at(sinceStartMs))
	return c.last
}

func (c *clock) at(sinceStartMs float64) instant {
	return instant(min(max(c.startMs+sinceStartMs, 0), latestMs) * 1000)
}

func (c *clock) format(at instant) string {
	if second := int64(at / 1e6); second != c.second {
		c.second, c.prefix = second, time.Unix(second, 0).UTC().Format("2006-01-02T15:04:05.")
	}
	fraction := []byte("000000Z")
	for i, rest := 5, at%1e6; rest > 0; i, rest = i-1, rest/10 {
		fraction[i] = byte('0' + rest%10)
	}
	return c.prefix + string(fraction)
}
