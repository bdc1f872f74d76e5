package digest

// Outline has no offers, since a page can be read far from where it was written.
func (d Digest) Outline() Outline {
	outline := Outline{Notes: d.Notes}
	for _, section := range d.Sections {
		rows := make([]OutlineRow, len(section.Rows))
		for i, row := range section.Rows {
			rows[i] = OutlineRow{ID: row.ID, Text: row.Text, Count: row.Count, Remark: row.Remark()}
		}
		outline.Sections = append(outline.Sections, OutlineSection{section.Headline, rows})
	}
	return outline
}
