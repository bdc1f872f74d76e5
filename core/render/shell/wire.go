package shell

// Dialect is the kind of shell that a printed command is quoted for.
type Dialect string

const (
	// POSIX is sh, bash and zsh. It is the default.
	POSIX Dialect = "posix"
	// Windows is PowerShell, and cmd too unless an argument holds one of " $ ` % !.
	Windows Dialect = "windows"
)
