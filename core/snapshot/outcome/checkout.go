package outcome

import (
	"cmp"
	"path"
	"strings"

	"stepglass/core/image/raster"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/record"
)

// place finds the snapshot's files in this checkout. home is its package's folder, or "" if that is not here.
func (s *Snapshot) place(checkout *Checkout, home, folder string, files *disk.Disk) {
	stored := s.Stored
	shown := func(file string) string {
		if file == "" {
			return ""
		}
		return disk.Relative(checkout.WorkingDir, disk.Join(folder, file))
	}
	s.Expected, s.Actual, s.Previous, s.Diff = shown(stored.Expected), shown(stored.Actual), shown(stored.Previous), shown(stored.Diff)
	if home == "" {
		s.refuse(because("its package is not in this checkout; run this in the repository that the results belong to"))
	}
	if home == "" || stored.Baseline == "" {
		return
	}
	const elsewhere = "is not an image file inside the repository or workspace"
	target := disk.Join(home, disk.Slashed(stored.Baseline))
	if disk.IsAbsolute(stored.Baseline) || strings.Contains(target, "\x00") || !disk.IsBaselineIn(checkout.Repository, target) {
		s.refuse(ofBaseline(stored, elsewhere))
		return
	}
	s.Baseline = disk.Relative(checkout.WorkingDir, target)
	if s.Refusal != "" {
		return
	}
	switch baseline := files.File(target); {
	case baseline.Problem != "":
		s.refuse(ofBaseline(stored, baseline.Problem))
	case baseline.Path != "" && !disk.IsBaselineIn(checkout.Repository, baseline.Path):
		s.refuse(refusal{"its baseline ", stored.Baseline + " leads to " + baseline.Path + ", which", " " + elsewhere})
	default:
		s.Target = baseline.Path
	}
}

// refuseRivals refuses every snapshot whose baseline another wants other bytes in, whichever of them the user chose.
func refuseRivals(snapshots []Snapshot) {
	byTarget := map[string][]*Snapshot{}
	for i := range snapshots {
		if s := &snapshots[i]; s.Refusal == "" && s.Target != "" {
			byTarget[s.Target] = append(byTarget[s.Target], s)
		}
	}
	for _, sharers := range byTarget {
		first := sharers[0]
		for _, other := range sharers {
			if other.Stored.ActualSHA256 == first.Stored.ActualSHA256 {
				continue
			}
			for _, s := range sharers {
				rival := first
				if s.Stored.ActualSHA256 == first.Stored.ActualSHA256 {
					rival = other
				}
				s.refuse(refusal{"another test wants different bytes in the same baseline", ": " + rival.Test, ""})
			}
			break
		}
	}
}

// decide holds the files as they are now against those that the run saw.
func (s *Snapshot) decide(home, folder string, files *disk.Disk) {
	stored := s.Stored
	if stored.Actual == "" || stored.ActualSHA256 == "" {
		s.refuse(because("its actual image is missing: the record names none inside the results folder"))
	}
	if s.Refusal != "" {
		return
	}
	target := disk.Join(home, disk.Slashed(stored.Baseline))
	baseline, actual := files.File(target), files.File(disk.Join(folder, stored.Actual))
	isNew := stored.State == record.New
	familiar := !isNew || files.File(disk.Dir(target)).Exists || disk.StaysInside(s.Owner.File) && files.File(disk.Join(home, s.Owner.File)).Exists
	switch {
	case baseline.SHA256 == stored.ActualSHA256:
		s.Accepted = true
	case actual.Exists && !disk.IsInside(folder, actual.Path):
		s.refuse(ofActual(stored, "leads outside the results folder"))
	case actual.SHA256 == "":
		s.refuse(ofActual(stored, cmp.Or(actual.Problem, "is missing")))
	case actual.SHA256 != stored.ActualSHA256:
		s.refuse(ofActual(stored, "has changed since the run"))
	case raster.IsLFSPointer(baseline.Start()):
		s.refuse(ofBaseline(stored, raster.LFSProblem))
	case isNew && baseline.Exists:
		s.refuse(ofBaseline(stored, "has changed since the run, when there was none"))
	case !isNew && !baseline.Exists:
		s.refuse(ofBaseline(stored, "has changed since the run: it is missing here"))
	case !isNew && baseline.SHA256 != stored.BaselineSHA256:
		s.refuse(ofBaseline(stored, "has changed since the run"))
	case !familiar:
		s.refuse(because("neither its test file nor its baseline's folder is here; run this in the project that the results belong to"))
	case !startsLike(stored.Baseline, string(actual.Start())):
		s.refuse(ofActual(stored, "is not a "+path.Ext(stored.Baseline)+" image"))
	default:
		s.Copy = &Copy{From: actual.Path, FromSHA256: actual.SHA256, To: baseline.Path, ToSHA256: baseline.SHA256}
	}
}

// startsLike looks only at the signature. The hash vouches for the rest, which would be slow to decode.
func startsLike(name, head string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".png":
		return strings.HasPrefix(head, raster.PNGSignature)
	case ".webp":
		return raster.IsWebP([]byte(head))
	}
	return strings.HasPrefix(head, "\xff\xd8\xff")
}
