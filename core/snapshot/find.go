// Package snapshot reads a test's image snapshots from its attachments, and words what is said about them.
package snapshot

import (
	"path"
	"slices"
	"strings"

	"stepglass/core/steps/step"
)

// Find groups an attempt's attachments into snapshots, and decides what became of each.
func Find(request FindRequest) (Attempt, error) {
	attempt := Attempt{Outcome: outcome(request)}
	steps, _ := step.Read(request.Test, true)
	names := assertionNames(steps)
	found := group(request.Attachments, request.OutputDir)
	missing := missingBaselines(request.Test.Errors)
	for i, owner := range findOwners(found, steps, request.Attachments) {
		s, evidence := found[i], request.Test.Errors
		var assertion *step.Step
		if owner >= 0 && steps[owner].Category == "expect" {
			assertion, s.Assertion, evidence = &steps[owner], names[owner], nil
			if assertion.Error != nil {
				evidence = []step.Error{*assertion.Error}
			}
		}
		switch {
		case neverHeldStill(&s, evidence):
			s.State = Unstable
		case s.Diff == nil && isNew(&s, assertion, missing, request.Attachments):
			s.State = New
		// There is no diff for a baseline that cannot be decoded, nor on old versions for unequal sizes.
		case s.Diff != nil || s.Expected != nil && (assertion != nil || mentions(evidence, "Expected an image")):
			s.State = Differs
		default:
			// The test attached images of its own, under such names.
			continue
		}
		if s.State == New {
			if own := missingBaselines(evidence); assertion != nil && len(own) == 1 {
				s.Baseline = own[0].path
			}
		} else if attempt.Outcome == Passed || attempt.Outcome == Skipped || superseded(owner, steps, request.Test.Errors) {
			s.State = Superseded
		}
		attempt.Snapshots = append(attempt.Snapshots, s)
	}
	attempt.Snapshots = addMissing(attempt.Snapshots, missing)
	for i, name := range names {
		if name != "" && steps[i].Error == nil && steps[i].DurationMs >= 0 {
			attempt.PassedAssertions = append(attempt.PassedAssertions, name)
		}
	}
	return attempt, nil
}

func outcome(request FindRequest) Outcome {
	switch request.Status {
	case "passed":
		return Passed
	case "skipped":
		return Skipped
	case request.ExpectedStatus:
		return FailedAsExpected
	}
	return Failed
}

func slashed(file string) string { return strings.ReplaceAll(file, `\`, "/") }

// IsImageName reports whether a file's extension is that of an image snapshot.
func IsImageName(name string) bool {
	return slices.Contains([]string{".png", ".webp", ".jpg", ".jpeg"}, strings.ToLower(path.Ext(name)))
}

// splitName takes "a-diff.png" apart into "a.png" and "-diff". Old versions call a name's second use "a-diff.png-1".
func splitName(attachment string) (name, role string) {
	extension, use, _ := strings.Cut(path.Ext(attachment), "-")
	stem := strings.TrimSuffix(attachment, path.Ext(attachment))
	dash := strings.LastIndexByte(stem, '-')
	if dash < 0 || !IsImageName(extension) || strings.Trim(use, "0123456789") != "" {
		return "", ""
	}
	if use != "" {
		extension = "-" + use + extension
	}
	return slashed(stem[:dash] + extension), stem[dash:]
}

func group(attachments []Attachment, outputDir string) (snapshots []Snapshot) {
	latest := map[string]int{}
	for i, attachment := range attachments {
		name, role := splitName(attachment.Name)
		if new(Snapshot).slot(role) == nil {
			continue
		}
		at, seen := latest[name]
		// Playwright attaches the expected image first.
		if !seen || *snapshots[at].slot(role) != nil || role == "-expected" && snapshots[at].Diff != nil {
			at, latest[name] = len(snapshots), len(snapshots)
			snapshots = append(snapshots, Snapshot{Name: name})
		}
		*snapshots[at].slot(role) = &i
		if role == "-expected" && (outputDir == "" || !strings.HasPrefix(slashed(attachment.Path), slashed(outputDir)+"/")) {
			snapshots[at].Baseline = attachment.Path
		}
	}
	return slices.DeleteFunc(snapshots, func(s Snapshot) bool { return s.Actual == nil && s.Diff == nil })
}

func (s *Snapshot) slot(role string) **int {
	switch role {
	case "-expected":
		return &s.Expected
	case "-actual":
		return &s.Actual
	case "-previous":
		return &s.Previous
	case "-diff":
		return &s.Diff
	}
	return nil
}

func mentions(errors []step.Error, words string) bool {
	return slices.ContainsFunc(errors, func(e step.Error) bool { return strings.Contains(e.Message, words) })
}

// neverHeldStill also reads the call log, because old versions attach the previous capture
// for a still page too, and the oldest never do if there is a baseline.
func neverHeldStill(s *Snapshot, errors []step.Error) bool {
	if s.Previous != nil && (s.Expected == nil || mentions(errors, "consecutive stable screenshots")) {
		return true
	}
	if mentions(errors, "captured a stable screenshot") {
		return false
	}
	return s.Previous != nil || s.Expected != nil && slices.ContainsFunc(errors, func(e step.Error) bool {
		_, afterSecondCapture, _ := strings.Cut(e.Message, "ms before taking screenshot")
		return strings.Contains(afterSecondCapture, "are different") || strings.Contains(afterSecondCapture, "Expected an image")
	})
}
