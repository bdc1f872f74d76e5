package term

import (
	"github.com/mailru/easyjson/jlexer"

	"stepglass/core/abi/fault"
)

// UnmarshalEasyJSON refuses an unknown mode, in every request that has a terminal.
func (m *Mode) UnmarshalEasyJSON(lexer *jlexer.Lexer) {
	switch *m = Mode(lexer.String()); *m {
	case "", Auto, Blocks, Kitty, Iterm, Sixel, Off:
	default:
		lexer.AddError(fault.New(fault.BadRequest, "mode must be auto, blocks, kitty, iterm, sixel or off, got %.40q", *m))
	}
}
