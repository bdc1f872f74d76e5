package outcome

import (
	"cmp"
	"slices"

	"stepglass/core/cause"
)

// Grouped is the outcome of snapshots that no run saw, so that there is nothing to settle or to accept.
func Grouped(snapshots []Snapshot) Outcome {
	return Outcome{Causes: groupByCause(snapshots, false), Snapshots: snapshots}
}

// groupByCause also gives each snapshot the ids of its causes.
func groupByCause(snapshots []Snapshot, offering bool) []Group {
	ids := distinctIDs(snapshots)
	var groups []Group
	positions := map[string]int{}
	for i := range snapshots {
		s := &snapshots[i]
		for j := range s.Details {
			c := &s.Details[j]
			if c.ID = ids[c.Key]; !slices.Contains(s.Causes, c.ID) {
				s.Causes = append(s.Causes, c.ID)
			}
			if _, seen := positions[c.ID]; !seen {
				positions[c.ID] = len(groups)
				groups = append(groups, Group{
					ID: c.ID, Kind: c.Kind, Text: cmp.Or(c.Edit, c.Text), Property: c.Property, From: c.From, To: c.To, Element: c.Element,
				})
			}
			group := &groups[positions[c.ID]]
			group.Elements = max(group.Elements, c.Elements)
		}
		for _, id := range s.Causes {
			group := &groups[positions[id]]
			group.Snapshots++
			if s.IsFailing() {
				group.Failing++
			} else if s.IsDrifting() {
				group.Drifted++
			}
			if len(s.Causes) == 1 && s.Refusal == "" && (s.Copy != nil || !offering) {
				group.Alone++
			}
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Or(b.Failing-a.Failing, b.Drifted-a.Drifted, b.Snapshots-a.Snapshots) })
	return groups
}

// distinctIDs gives each key the shortest start that no other key has, so that one id never stands for two causes.
func distinctIDs(snapshots []Snapshot) map[string]string {
	var keys []string
	for i := range snapshots {
		for _, c := range snapshots[i].Details {
			keys = append(keys, c.Key)
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	ids := map[string]string{}
	for i, key := range keys {
		length := cause.ShortestID
		for _, neighbour := range keys[max(0, i-1):min(len(keys), i+2)] {
			for neighbour != key && length < min(len(key), len(neighbour)) && key[:length] == neighbour[:length] {
				length++
			}
		}
		ids[key] = key[:min(length, len(key))]
	}
	return ids
}
