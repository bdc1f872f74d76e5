package disk

// Known is what the host has looked up in all the calls so far, by the paths as they were asked for.
// Paths are absolute, with forward slashes.
type Known struct {
	Files map[string]File `json:"files,omitempty"`
	// Folders gives the files in a folder and below it, relative to it. Links, .git and node_modules are left out.
	Folders map[string][]string `json:"folders,omitempty"`
	// Contents names the raw inputs. A file that cannot be read is empty.
	Contents []string `json:"contents,omitempty"`
}

// File is what lies at a path now.
type File struct {
	// Path is where it is or would be once all links are followed.
	Path   string `json:"path"`
	Exists bool   `json:"exists,omitempty"`
	// SHA256 is a regular file's hash, and Head its first 32 bytes, both in hex.
	SHA256 string `json:"sha256,omitempty"`
	Head   string `json:"head,omitempty"`
	// Problem says why it was not read, such as "is not a regular file". A missing file is no problem.
	Problem string `json:"problem,omitempty"`
}

// Needs is what to add to `known` before calling again. An answer that has it says nothing else.
type Needs struct {
	Files    []string `json:"files"`
	Folders  []string `json:"folders"`
	Contents []string `json:"contents"`
}
