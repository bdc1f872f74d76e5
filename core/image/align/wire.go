package align

// Shift is a band of rows that only one of two images has.
type Shift struct {
	// Y is where the band starts, or was, in the actual image.
	Y int `json:"y"`
	// Rows is negative for rows that were removed.
	Rows int `json:"rows"`
	// X and Width are set where only those columns moved, such as beside a sidebar.
	X     int `json:"x,omitempty"`
	Width int `json:"width,omitempty"`
}
