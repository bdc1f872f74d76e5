package kronikol

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"stepglass/core/export/kronikol/calls"
	"stepglass/core/render/text"
	"stepglass/core/steps/step"
)

const (
	// Above 5,000 items in a test, Kronikol nests none. The rest is left for a backend's own calls.
	mostItems = 4_500
	// fewestCalls are kept even in a test whose steps take all the room.
	fewestCalls = 400
)

// readCalls puts the calls in the order in which they began.
func (r *recorder) readCalls(batches [][]byte) {
	all := calls.Read(batches)
	// Sorting indexes shares its code with the steps' order.
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(all[a].StartTime, all[b].StartTime) })
	for _, i := range order {
		r.calls = append(r.calls, &all[i])
		r.endMs = max(r.endMs, r.sinceStart(all[i].StartTime), r.sinceStart(all[i].EndTime))
	}
}

func (r *recorder) sinceStart(time float64) float64 { return time - r.Test.StartTime }

// madeCall is true of an API request that was recorded. It is then an action, or its call would be drawn under the last click.
func (r *recorder) madeCall(s *step.Step) bool {
	if s.Verb != step.Request {
		return false
	}
	next, _ := slices.BinarySearchFunc(r.calls, s.StartMs, func(call *calls.Call, startMs float64) int {
		return cmp.Compare(r.sinceStart(call.StartTime), startMs)
	})
	return next < len(r.calls) && (s.DurationMs < 0 || r.sinceStart(r.calls[next].StartTime) <= s.StartMs+s.DurationMs+1)
}

// limitCalls keeps those that failed, then the first to each address, then the earliest. It gives how many it drops.
func (r *recorder) limitCalls(otherItems int) int {
	room := max(mostItems-otherItems, fewestCalls)
	dropped := len(r.calls) - room
	if dropped <= 0 {
		return 0
	}
	seen := map[string]bool{}
	failed := func(call *calls.Call) bool { return call.Failure != "" || call.Status >= 400 }
	isFirst := func(call *calls.Call) bool {
		address, _, _ := strings.Cut(call.Method+call.URL, "?")
		defer func() { seen[address] = true }()
		return !seen[address]
	}
	kept := map[*calls.Call]bool{}
	for _, wanted := range []func(*calls.Call) bool{failed, isFirst, func(*calls.Call) bool { return true }} {
		for _, call := range r.calls {
			if len(kept) < room && wanted(call) {
				kept[call] = true
			}
		}
	}
	r.calls = slices.DeleteFunc(r.calls, func(call *calls.Call) bool { return !kept[call] })
	return dropped
}

// writePair gives the time of its last line. A call that never ended has no response.
func (r *recorder) writePair(call *calls.Call) instant {
	if secrets := r.masker.Secrets(); secrets != nil {
		call.HideAgain(secrets)
	}
	at := r.clock.next(r.sinceStart(call.StartTime))
	line := exchange{
		Type: "Request", TestID: r.TestID, Timestamp: r.clock.format(at), CapturedBy: "wire",
		// Kronikol pairs across all tests and attempts, and tests may share an id.
		PairID:     r.TestID + "-" + r.PlaywrightTestID + "-" + strconv.Itoa(r.Retry+1) + "-" + strconv.Itoa(call.ID),
		CallerName: oneLine(cmp.Or(call.Caller, r.serviceName())), ServiceName: oneLine(call.Service),
		Method: oneLine(call.Method), URI: call.URL,
	}
	if len(r.TestID) == 32 && strings.Trim(r.TestID, "0123456789abcdef") == "" {
		line.TraceID = r.TestID
	}
	r.writeExchange(line, call.Request)
	if call.Status == 0 && call.Failure == "" {
		return at
	}
	at = max(at+1, r.clock.at(r.sinceStart(call.EndTime)))
	line.Type, line.Timestamp, line.StatusCode = "Response", r.clock.format(at), strconv.Itoa(call.Status)
	if call.Status == 0 {
		const longestStatus = 60
		line.StatusCode, line.Content = "!"+text.Cut(oneLine(call.Failure), longestStatus), call.Failure
	}
	r.writeExchange(line, call.Response)
	return at
}

func (r *recorder) writeExchange(line exchange, message *calls.Message) {
	if message != nil {
		line.Content = cmp.Or(message.Content(), line.Content)
		for _, h := range message.Headers {
			// Kronikol keeps these two out of its notes, but knows them only so.
			for _, hidden := range [...]string{"Cache-Control", "Pragma"} {
				if strings.EqualFold(h.Name, hidden) {
					h.Name = hidden
				}
			}
			line.Headers = append(line.Headers, header{h.Name, h.Value})
		}
	}
	line.MarshalEasyJSON(&r.pairs)
	r.pairs.RawByte('\n')
}
