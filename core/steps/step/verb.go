package step

import "strings"

// Verb is what a step does, in one word for every version of Playwright.
type Verb string

// What a user does.
const (
	Navigate    Verb = "navigate"
	Reload      Verb = "reload"
	GoBack      Verb = "goBack"
	GoForward   Verb = "goForward"
	Click       Verb = "click"
	DoubleClick Verb = "doubleClick"
	Tap         Verb = "tap"
	Hover       Verb = "hover"
	Focus       Verb = "focus"
	Blur        Verb = "blur"
	Check       Verb = "check"
	Uncheck     Verb = "uncheck"
	SetChecked  Verb = "setChecked"
	Select      Verb = "select"
	SelectText  Verb = "selectText"
	Upload      Verb = "upload"
	Drag        Verb = "drag"
	Drop        Verb = "drop"
	Scroll      Verb = "scroll"
	Dispatch    Verb = "dispatch"
	MouseMove   Verb = "mouseMove"
	MouseDown   Verb = "mouseDown"
	MouseUp     Verb = "mouseUp"
	Fill        Verb = "fill"
	Type        Verb = "type"
	Insert      Verb = "insert"
	Clear       Verb = "clear"
	Press       Verb = "press"
	KeyDown     Verb = "keyDown"
	KeyUp       Verb = "keyUp"
)

// What only a test does.
const (
	Expect     Verb = "expect"
	Wait       Verb = "wait"
	Request    Verb = "request"
	CreatePage Verb = "createPage"
	// Close ends a page or a context.
	Close Verb = "close"
)

// IsUserAction is true of what a person at the browser could do.
func (v Verb) IsUserAction() bool {
	return v != "" && v != Expect && v != Wait && v != Request && v != CreatePage && v != Close
}

// Types is true of the verbs whose value is typed text.
func (v Verb) Types() bool { return v == Fill || v == Type || v == Insert }

func (v Verb) takesKey() bool { return v == Press || v == KeyDown || v == KeyUp }

func (v Verb) takesURL() bool { return v == Navigate || v == Request }

// verbOf knows a call by its words (Playwright 1.53 on) and by its method's name (before).
func verbOf(name string) Verb {
	switch name {
	case "Navigate", "Navigate to", "goto":
		return Navigate
	case "Reload", "reload":
		return Reload
	case "Go back", "goBack":
		return GoBack
	case "Go forward", "goForward":
		return GoForward
	case "Click", "click":
		return Click
	case "Double click", "dblclick":
		return DoubleClick
	case "Tap", "tap":
		return Tap
	case "Hover", "hover":
		return Hover
	case "Focus", "focus":
		return Focus
	case "Blur", "blur":
		return Blur
	case "Check", "check":
		return Check
	case "Uncheck", "uncheck":
		return Uncheck
	case "setChecked":
		return SetChecked
	case "Select option", "selectOption":
		return Select
	case "Select text", "selectText":
		return SelectText
	case "Set input files", "setInputFiles", "setFiles":
		return Upload
	case "Drag and drop", "dragTo", "dragAndDrop":
		return Drag
	case "Drop files or data onto an element":
		return Drop
	case "Scroll into view", "Mouse wheel", "scrollIntoViewIfNeeded", "wheel":
		return Scroll
	case "Dispatch", "Dispatch event", "dispatchEvent":
		return Dispatch
	case "Mouse move", "mouse.move":
		return MouseMove
	case "Mouse down", "mouse.down":
		return MouseDown
	case "Mouse up", "mouse.up":
		return MouseUp
	case "Fill", "fill":
		return Fill
	case "Type", "Press sequentially", "type", "pressSequentially":
		return Type
	case "Insert", "insertText":
		return Insert
	case "Clear", "clear":
		return Clear
	case "Press", "press":
		return Press
	case "Key down", "keyboard.down":
		return KeyDown
	case "Key up", "keyboard.up":
		return KeyUp
	case "Create page", "newPage":
		return CreatePage
	case "Close", "Close page", "Close context", "page.close", "browserContext.close":
		return Close
	case "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS":
		return Request
	}
	if strings.HasPrefix(name, "Wait for ") || strings.HasPrefix(name, "waitFor") {
		return Wait
	}
	return ""
}
