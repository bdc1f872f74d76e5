package failure

import (
	"cmp"
	"fmt"
	"slices"

	"stepglass/core/cause"
	"stepglass/core/render/explain"
	"stepglass/core/render/term"
)

// illustrate draws the snapshot's rarest cause that has had no picture yet, so that each picture shows something new.
func (d *describer) illustrate(study *explain.Study) {
	if d.Terminal.PictureMode() == term.Off || study.Marks.Box == nil && len(study.Causes) == 0 {
		return
	}
	if d.Focus != nil {
		d.draw(study, d.turnToFocus(study))
		return
	}
	gallery := &d.Gallery
	hasRoom := d.MaxImages == nil || gallery.Pictures < *d.MaxImages
	if gallery.Seen == nil {
		gallery.Seen = map[string]int{}
	}
	if gallery.Drawn == nil {
		gallery.Drawn = map[string]string{}
	}
	var undrawn []string
	for _, c := range study.Causes {
		// Counting stops with the pictures, which keeps the gallery small in a long run.
		if hasRoom {
			gallery.Seen[c.Key]++
		}
		if gallery.Drawn[c.Key] == "" && (c.Kind != cause.Noise || len(study.Causes) == 1) {
			undrawn = append(undrawn, c.Key)
		}
	}
	switch {
	case len(undrawn) == 0 && len(study.Causes) > 0:
		d.page.Line(term.Dim, "the same change as "+gallery.Drawn[study.Causes[0].Key]+", drawn above")
	case hasRoom:
		rarest := ""
		for _, key := range undrawn {
			if rarest == "" || gallery.Seen[key] < gallery.Seen[rarest] {
				rarest = key
			}
		}
		d.draw(study, rarest)
		gallery.Pictures++
		if rarest != "" {
			gallery.Drawn[rarest] = cmp.Or(d.Observation.Name, "a snapshot")
		}
	case *d.MaxImages > 0:
		d.sayOnce(fmt.Sprintf("maxImages (%d) reached · summaries only from here on", *d.MaxImages))
	}
}

// turnToFocus puts the wanted region first in its cause, since a picture shows the first. It gives the cause's key.
func (d *describer) turnToFocus(study *explain.Study) string {
	if len(study.Causes) == 0 {
		return ""
	}
	study.Causes = slices.Clone(study.Causes)
	c := &study.Causes[max(0, slices.IndexFunc(study.Causes, func(c cause.Cause) bool { return c.Key == d.Focus.Key }))]
	if len(c.Regions) > 1 {
		at := max(0, d.Focus.Region) % len(c.Regions)
		d.page.Line(term.Dim, fmt.Sprintf("region %d of %d", at+1, len(c.Regions)))
		c.Regions = c.Regions[at:]
	}
	return c.Key
}

func (d *describer) draw(study *explain.Study, key string) {
	if err := d.page.Picture(study.Scene(d.before, key)); err != nil {
		d.page.Line(term.Red, err.Error())
	}
}
