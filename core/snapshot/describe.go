package snapshot

import (
	"errors"
	"fmt"
	"slices"

	"stepglass/core/abi/fault"
	"stepglass/core/cause"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/render/explain"
	"stepglass/core/render/term"
)

const (
	// The column where the list reporter's titles start.
	indent      = 7
	notAttached = "was not attached"
)

// Describe takes the expected (or previous), actual and diff images; one that is not at hand is empty.
func Describe(request DescribeRequest, inputs [][]byte) (Description, error) {
	if len(inputs) != 3 {
		return Description{}, fault.New(fault.BadRequest, "the operation takes 3 inputs, got %d", len(inputs))
	}
	d := describer{DescribeRequest: request, page: term.NewPage(request.Terminal, indent), inputs: inputs, before: "expected"}
	if request.State == Unstable {
		d.before = "previous"
	}
	var finding Finding
	if request.State == New {
		d.page.Phrases(term.Plain, "no baseline yet · nothing to compare with")
	} else {
		finding = d.describeDifference()
	}
	d.page.Links(request.File, request.Report)
	return Description{Text: d.page.String(), Finding: finding, Gallery: d.Gallery}, nil
}

type describer struct {
	DescribeRequest
	page   *term.Page
	inputs [][]byte
	// before is what the first image is called.
	before string
}

// errNotAttached is no news to the user: tools other than Playwright attach a diff alone.
var errNotAttached = errors.New("no images to compare were attached")

func (d *describer) open(input int, role string) (cause.Screenshot, error) {
	name := "the " + role + " image"
	if input < len(d.Unreadable) && d.Unreadable[input] != "" {
		if d.Unreadable[input] == notAttached {
			return cause.Screenshot{}, errNotAttached
		}
		return cause.Screenshot{}, fault.New(fault.BadInput, "%s %s", name, d.Unreadable[input])
	}
	return cause.Open(name, d.inputs[input])
}

// study gives no study if there is nothing to count, and a study with an error if there is only no verdict.
func (d *describer) study() (*explain.Study, error) {
	// A reporter is not told an assertion's threshold. Counts come from Playwright's diff, so they do not need it.
	threshold := pixeldiff.NewThreshold(pixeldiff.DefaultThreshold)
	var study *explain.Study
	diff, err := d.open(2, "diff")
	if err == nil {
		study, err = explain.FromDiff(diff.Image)
	}
	if err != nil && !errors.Is(err, errNotAttached) {
		return nil, err
	}
	expected, err := d.open(0, d.before)
	if err != nil {
		return study, err
	}
	actual, err := d.open(1, "actual")
	if err != nil {
		return study, err
	}
	if study == nil {
		return explain.FromPair(expected, actual, threshold)
	}
	return study, study.Judge(expected, actual, threshold)
}

func (d *describer) describeDifference() Finding {
	if d.State == Unstable {
		d.page.Phrases(term.Plain, "the page never held still · this compares its last two captures, not the baseline")
	}
	study, err := d.study()
	if study == nil {
		d.page.Line(term.Red, err.Error())
		return Finding{}
	}
	d.page.Phrases(term.Plain, study.Summary())
	if study.Change != nil {
		d.page.Phrases(term.Yellow, study.Change.Verdict.Text)
	} else if !errors.Is(err, errNotAttached) {
		d.page.Line(term.Red, err.Error())
	}
	if study.Marks.Box != nil && d.Terminal.PictureMode() != term.Off {
		d.draw(study)
	}
	return Finding{Marks: &study.Marks, Change: study.Change}
}

func (d *describer) draw(study *explain.Study) {
	this := Drawn{Label: d.Label, TestID: d.TestID}
	if study.Change != nil {
		this.Fingerprint = study.Change.Fingerprint
	}
	first := slices.IndexFunc(d.Gallery.Drawn, func(drawn Drawn) bool { return drawn.Fingerprint == this.Fingerprint })
	switch {
	case this.Fingerprint != "" && first >= 0 && d.Gallery.Drawn[first] != this:
		d.page.Line(term.Dim, "the same change as "+d.Gallery.Drawn[first].Label+", drawn above")
	case d.MaxImages == nil || len(d.Gallery.Drawn) < *d.MaxImages:
		if err := d.page.Picture(study.Scene(d.before)); err != nil {
			d.page.Line(term.Red, err.Error())
		}
		d.Gallery.Drawn = append(d.Gallery.Drawn, this)
	case !d.Gallery.LimitAnnounced && *d.MaxImages > 0:
		d.page.Phrases(term.Dim, fmt.Sprintf("maxImages (%d) reached · summaries only from here on", *d.MaxImages))
		d.Gallery.LimitAnnounced = true
	}
}
