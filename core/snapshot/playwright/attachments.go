package playwright

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/observe"
	"stepglass/core/steps/step"
)

// inferFromAttachments adds the comparisons that left images and that `register` did not see.
func (r *reader) inferFromAttachments() {
	found := r.groupAttachments()
	missing := missingBaselines(r.Test.Errors)
	for i, owner := range r.findOwners(found) {
		s, evidence := found[i], r.Test.Errors
		var assertion *step.Step
		s.step = -1
		if owner >= 0 && r.steps[owner].Category == "expect" {
			s.step, assertion, evidence = owner, &r.steps[owner], nil
			if assertion.Error != nil {
				evidence = []step.Error{*assertion.Error}
			}
		}
		images := s.source.Images
		switch {
		case images.Actual == nil && images.Diff == nil:
			// Only the baseline is attached where it cannot be decoded, or where no capture could be taken.
			if images.Expected == nil || s.Baseline == "" || !r.isDamaged(s.Baseline) {
				continue
			}
			s.Result = observe.Differs
		case r.neverHeldStill(images, evidence):
			s.Result = observe.Unstable
		case images.Diff == nil && r.lacksBaseline(&s, assertion, missing):
			s.Result = observe.Missing
			if own := missingBaselines(evidence); assertion != nil && len(own) == 1 {
				s.Baseline = r.inPackage(own[0].path)
			}
		// Old versions draw no diff for unequal sizes.
		case images.Diff != nil || images.Expected != nil && (assertion != nil || mentions(evidence, "Expected an image")):
			s.Result, s.source.Previous = observe.Differs, nil
			// Another matcher's diff is not drawn in Playwright's colours.
			if assertion != nil && assertion.Matcher != "" && !isImageMatcher(assertion) && r.sameBytes(images.Previous, images.Actual) {
				s.source.Diff = nil
			}
		default:
			// The test attached images of its own, under such names.
			continue
		}
		if r.Attempt.Observed && assertion != nil && isImageMatcher(assertion) {
			continue
		}
		r.sightings = append(r.sightings, s)
	}
}

// splitName takes "a-diff.png" apart into "a.png" and "-diff". Old versions call a name's second use "a-diff.png-1".
func splitName(attachment string) (name, role string) {
	extension, use, _ := strings.Cut(path.Ext(attachment), "-")
	stem := stemOf(attachment)
	dash := strings.LastIndexByte(stem, '-')
	if dash < 0 || !disk.IsImageName(extension) || strings.Trim(use, "0123456789") != "" {
		return "", ""
	}
	if use != "" {
		extension = "-" + use + extension
	}
	return disk.Slashed(stem[:dash] + extension), stem[dash:]
}

func (r *reader) groupAttachments() (found []sighting) {
	seenNames := map[string]bool{}
	for _, c := range r.Comparisons {
		seenNames[disk.Slashed(c.Name)] = c.Result != Aborted || c.Location != ""
	}
	latest := map[string]int{}
	for i, attachment := range r.Attachments {
		name, role := splitName(attachment.Name)
		if new(Images).slot(role) == nil || seenNames[name] || strings.HasPrefix(name, "_stepglass") {
			continue
		}
		at, seen := latest[name]
		// Playwright attaches the expected image first.
		if !seen || *found[at].source.slot(role) != nil || role == "-expected" && found[at].source.Diff != nil {
			at, latest[name] = len(found), len(found)
			found = append(found, sighting{Observation: observe.Observation{Name: name}})
		}
		*found[at].source.slot(role) = &i
		if role == "-expected" && (r.Origin.OutputDir == "" || !disk.IsInside(r.Origin.OutputDir, attachment.Path)) {
			found[at].Baseline = r.inPackage(attachment.Path)
		}
	}
	return slices.DeleteFunc(found, func(s sighting) bool { return cmp.Or(s.source.Diff, s.source.Actual, s.source.Expected) == nil })
}

func (i *Images) slot(role string) **int {
	if at := slices.Index([]string{"-expected", "-actual", "-previous", "-diff"}, role); at >= 0 {
		return i.all()[at]
	}
	return nil
}

// findOwners gives each sighting's step, or -1.
func (r *reader) findOwners(found []sighting) []int {
	byAttachment := map[int]int{}
	var failed []int
	for i := range r.steps {
		s := &r.steps[i]
		for _, attachment := range s.Attachments {
			byAttachment[attachment] = i
			// Some versions give each attachment a step of its own, under the assertion.
			if s.Category != "expect" && s.Parent >= 0 {
				byAttachment[attachment] = s.Parent
			}
		}
		if s.Category == "expect" && s.Error != nil {
			failed = append(failed, i)
		}
	}
	owners := make([]int, len(found))
	for i, s := range found {
		attachment := *cmp.Or(s.source.Diff, s.source.Actual, s.source.Expected)
		if owner, known := byAttachment[attachment]; known {
			owners[i] = owner
			continue
		}
		// Old versions do not say which step attached what, but the error names the file. A toPass around it repeats it.
		owners[i] = -1
		file := cmp.Or(r.Attachments[attachment].Path, "/"+r.Attachments[attachment].Name)
		for _, candidate := range failed {
			if strings.Contains(r.steps[candidate].Error.Message, file) {
				owners[i] = candidate
			}
		}
	}
	return owners
}

func mentions(errors []step.Error, words string) bool {
	return slices.ContainsFunc(errors, func(e step.Error) bool { return strings.Contains(e.Message, words) })
}

func (r *reader) sameBytes(a, b *int) bool {
	return a != nil && b != nil && r.Attachments[*a].SHA256 != "" && r.Attachments[*a].SHA256 == r.Attachments[*b].SHA256
}

// neverHeldStill also reads the call log, because old versions attach the previous capture
// for a still page too, and the oldest never do if there is a baseline.
func (r *reader) neverHeldStill(images Images, errors []step.Error) bool {
	switch {
	case r.sameBytes(images.Previous, images.Actual):
		return false
	case images.Previous != nil && (images.Expected == nil || mentions(errors, "consecutive stable screenshots")):
		return true
	case mentions(errors, "captured a stable screenshot"):
		return false
	}
	return images.Previous != nil || images.Expected != nil && slices.ContainsFunc(errors, func(e step.Error) bool {
		_, afterSecondCapture, _ := strings.Cut(e.Message, "ms before taking screenshot")
		return strings.Contains(afterSecondCapture, "are different") || strings.Contains(afterSecondCapture, "Expected an image")
	})
}

// lacksBaseline judges a comparison that has no diff. Under --update-snapshots no error speaks of the missing baseline.
func (r *reader) lacksBaseline(s *sighting, assertion *step.Step, missing []missingBaseline) bool {
	switch {
	case assertion != nil:
		return assertion.Error == nil || len(missingBaselines([]step.Error{*assertion.Error})) > 0
	case s.source.Expected != nil:
		return slices.ContainsFunc(missing, func(m missingBaseline) bool { return r.inPackage(m.path) == s.Baseline })
	}
	// What a test attaches itself gets a hash at the end of its file's name.
	file := r.Attachments[*s.source.Actual].Path
	return strings.HasSuffix(file, "-actual"+path.Ext(file)) || file == "" && len(missing) > 0
}
