package term

// Mode is how pictures are drawn.
type Mode string

const (
	// Auto is blocks on a terminal outside CI, and off elsewhere.
	Auto Mode = "auto"
	// Blocks draws with half-block characters.
	Blocks Mode = "blocks"
	// Kitty uses kitty's graphics protocol.
	Kitty Mode = "kitty"
	// Iterm uses iTerm2's inline images.
	Iterm Mode = "iterm"
	// Sixel uses DEC's sixel graphics.
	Sixel Mode = "sixel"
	// Off draws nothing.
	Off Mode = "off"
)

// Terminal is where text goes, as the host found it.
type Terminal struct {
	// Mode is auto when left out.
	Mode Mode `json:"mode,omitempty"`
	// Columns is 0 when unknown.
	Columns int  `json:"columns,omitempty"`
	IsTTY   bool `json:"isTTY,omitempty"`
	// Colors allows escape sequences, and so links and pictures.
	Colors bool `json:"colors,omitempty"`
	// Environment has the variables CI, COLORTERM, FORCE_COLOR, TERM and TMUX, where they are set.
	Environment map[string]string `json:"environment,omitempty"`
	// MaxRows bounds a picture with its captions: by default 16, at most 200.
	MaxRows int `json:"maxRows,omitempty"`
	// CellAspect is a cell's height over its width: by default 2.1.
	CellAspect float64 `json:"cellAspect,omitempty"`
}

// Link is text that may be clicked.
type Link struct {
	Text string `json:"text"`
	URL  string `json:"url,omitempty"`
}
