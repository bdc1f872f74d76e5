// Package failure studies one comparison's images, and words and draws what goes under its test.
package failure

import (
	"errors"
	"slices"
	"strings"

	"stepglass/core/abi/fault"
	"stepglass/core/cause"
	"stepglass/core/render/digest"
	"stepglass/core/render/explain"
	"stepglass/core/render/term"
	"stepglass/core/snapshot/observe"
	"stepglass/core/steps/mask"
)

// The column where the list reporter's titles start.
const indent = 7

// The order of the inputs.
const (
	beforeInput = iota
	actualInput
	diffInput
)

// errAbsent is no news to the user: tools other than Playwright attach a diff alone.
var errAbsent = errors.New("no images to compare were attached")

type describer struct {
	Request
	inputs [][]byte
	page   *term.Page
	// before is what the first image is called.
	before string
}

// Describe takes the expected (or previous), actual and diff images; one that is not at hand is empty.
func Describe(request Request, inputs [][]byte) (Description, error) {
	if err := fault.CheckInputs(inputs, 3); err != nil {
		return Description{}, err
	}
	d := describer{Request: request, inputs: inputs, before: "expected"}
	o := &d.Observation
	o.Finding = (observe.Finding{})
	if o.Result == observe.Unstable {
		d.before = "previous"
	}
	var study *explain.Study
	var err error
	if o.Result == observe.Missing {
		_, _ = d.open(actualInput, "actual")
	} else if study, err = d.study(); study != nil {
		maskCauses(study, request.Secrets)
		o.Marks, o.Change, o.Causes = &study.Marks, study.Change, study.Causes
		if o.Result == observe.Unstable {
			// The previous capture never has a page map, which is nothing to mend.
			o.Masks, study.MapNotes = study.Masks, nil
		}
	}
	description := Description{Finding: o.Finding, Harmless: o.Result == observe.Tolerated && !o.IsDrift()}
	// Noise and what a budget covers are no news.
	isQuiet := (description.Harmless || o.SpentBudget()) && request.Focus == nil
	if request.Terminal != nil && !isQuiet {
		d.page = term.NewPage(*request.Terminal, indent)
		d.write(study, err)
		description.Text = d.page.String()
	}
	description.Gallery = d.Gallery
	return description, nil
}

// open notes in the finding what is wrong with the image.
func (d *describer) open(input int, role string) (screenshot cause.Screenshot, err error) {
	var given Input
	if input < len(d.Inputs) {
		given = d.Inputs[input]
	}
	name := "the " + role + " image"
	switch {
	case given.Absent:
		return screenshot, errAbsent
	case given.Problem != "":
		err = fault.New(fault.BadInput, "%s %s", name, given.Problem)
	default:
		screenshot, err = cause.Open(name, d.inputs[input])
	}
	// An image past our limits can still be a good baseline.
	if err != nil && fault.From(err).Code != fault.TooLarge {
		problem := strings.TrimPrefix(err.Error(), name+" ")
		switch role {
		case "expected":
			d.Observation.BaselineProblem = problem
		case "actual":
			d.Observation.ActualProblem = problem
		}
	}
	return screenshot, err
}

// study gives no study if there is nothing to count, and a study with an error if there is only no verdict.
func (d *describer) study() (study *explain.Study, err error) {
	before, beforeErr := d.open(beforeInput, d.before)
	actual, actualErr := d.open(actualInput, "actual")
	diff, diffErr := d.open(diffInput, "diff")
	if diffErr == nil {
		// Counts come from the runner's diff, so they are right even where its threshold is unknown.
		if study, diffErr = explain.FromDiff(diff.Image); diffErr != nil {
			study = nil
		}
	}
	threshold := observe.ThresholdOf(d.Observation.Threshold)
	for _, err := range []error{beforeErr, actualErr, diffErr} {
		if (beforeErr != nil || actualErr != nil) && err != nil && !errors.Is(err, errAbsent) {
			return study, err
		}
	}
	switch {
	case beforeErr != nil || actualErr != nil:
		return study, errAbsent
	case study == nil:
		return explain.FromPair(before, actual, threshold)
	}
	return study, study.Judge(before, actual, threshold)
}

func maskCauses(study *explain.Study, secrets []string) {
	if len(secrets) == 0 {
		return
	}
	known := mask.Known(secrets)
	for i := range study.Causes {
		c := &study.Causes[i]
		for _, words := range []*string{&c.Text, &c.Edit, &c.From, &c.To} {
			*words = known.Mask(*words)
		}
	}
}

func (d *describer) write(study *explain.Study, err error) {
	o := &d.Observation
	switch o.Result {
	case observe.Missing:
		d.page.Phrases(term.Plain, "no baseline yet · nothing to compare with")
	case observe.Unstable:
		d.page.Phrases(term.Plain, "the page never held still · this compares its last two captures, not the baseline")
	case observe.Tolerated:
		d.page.Phrases(term.Yellow, o.Name+" passed, but changed")
	}
	if study != nil {
		study.Write(d.page)
	}
	if o.BaselineProblem != "" && o.Baseline != "" {
		d.page.Line(term.Red, "the baseline "+o.Baseline+" "+o.BaselineProblem)
	} else if err != nil && (study == nil || !errors.Is(err, errAbsent)) {
		d.page.Line(term.Red, err.Error())
	}
	if len(o.Masks) > 0 {
		d.page.Line(term.Yellow, "it would settle with "+digest.Mask(d.Locator, o.Masks))
	}
	if study != nil {
		for _, note := range study.MapNotes {
			d.sayOnce(note)
		}
		d.illustrate(study)
	}
	if d.File != nil {
		d.page.Links(*d.File, d.Report)
	}
}

func (d *describer) sayOnce(note string) {
	if !slices.Contains(d.Gallery.Said, note) {
		d.page.Phrases(term.Dim, note)
		d.Gallery.Said = append(d.Gallery.Said, note)
	}
}
