package kronikol

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"stepglass/core/export/identity"
	"stepglass/core/steps/label"
)

// Kronikol's own attachments, which get no record.
const (
	testIDAttachment = "kronikol-test-id"
	bypassAttachment = "kronikol-bypass"
)

// ownNotes starts the name of what stepglass attaches for itself.
const ownNotes = "_stepglass"

const bypassed Status = "bypassed"

const (
	noStep = -1
	// With the prefix and extension, this is well inside any file system's limit.
	longestFileName = 80
)

func (r *recorder) writeAttachments(parts []part) (files []File) {
	owners := r.attachmentOwners(parts)
	inMessages := r.Options.CucumberMessages && isGherkin(r.File) &&
		slices.ContainsFunc(r.Attachments, func(a Attachment) bool { return strings.EqualFold(a.Name, testIDAttachment) })
	for i, attachment := range r.Attachments {
		name := attachment.Name
		if attachment.Empty || isErrorContext(name) && attachment.Text == "" ||
			strings.EqualFold(name, testIDAttachment) || strings.EqualFold(name, bypassAttachment) || strings.HasPrefix(name, ownNotes) {
			continue
		}
		replacement := r.replacementFor(attachment)
		// Kronikol pairs ours with the messages' by their bytes, and would list one that we rewrote beside theirs.
		if inMessages && replacement != nil {
			continue
		}
		if attachment.WithheldAt != "" {
			name, attachment.ContentType, attachment.Path = name+" (left out)", "text/plain", ""
		}
		// Unless it holds a secret, the name stays as it is: by it Kronikol knows the same attachment in Cucumber Messages.
		attachment.Name = r.masker.Text(name)
		e := event{Event: "attachment", Name: attachment.Name, MediaType: attachment.ContentType, Path: attachment.Path}
		if owner := owners[i]; owner != noStep && parts[owner].row != noRow {
			e.Step = &parts[owner].row
		}
		if origin, _ := label.SplitURL(attachment.Path); origin == "" {
			file := File{Attachment: i, Path: r.FilePrefix + strconv.Itoa(i) + "-" + fileName(attachment), Text: replacement}
			e.Path, files = file.Path, append(files, file)
		}
		r.write(e, r.clock.next(r.endMs))
	}
	for _, link := range r.Options.Links {
		url := strings.ReplaceAll(link.URL, "{testId}", identity.PercentEncode(r.TestID))
		url = strings.ReplaceAll(url, "{playwrightTestId}", identity.PercentEncode(r.PlaywrightTestID))
		r.write(event{Event: "attachment", Name: link.Name, Path: url, MediaType: "text/html"}, r.clock.next(r.endMs))
	}
	return files
}

// replacementFor gives nil for an attachment that can be saved as it is.
func (r *recorder) replacementFor(attachment Attachment) *string {
	switch secrets := r.masker.Secrets(); {
	case isErrorContext(attachment.Name):
		return new(r.masker.Text(withoutSource(attachment.Text)))
	case attachment.WithheldAt != "":
		return new("This trace was left out, since its test handled a secret. Playwright saved it as\n" + attachment.WithheldAt + "\n")
	case secrets != nil && attachment.Text != "":
		if masked := secrets.WithoutTyped().Mask(attachment.Text); masked != attachment.Text {
			return &masked
		}
	}
	return nil
}

// withoutSource drops the last sections of an error context, which quote the test's file and its uncommitted changes.
func withoutSource(context string) string {
	for _, heading := range [...]string{"# Test source\n", "# Local changes\n"} {
		if at := strings.Index("\n"+context, "\n"+heading); at >= 0 {
			context = context[:at]
		}
	}
	return context
}

func isErrorContext(name string) bool {
	name = strings.TrimRight(name, "-0123456789")
	return name == "error-context" || name == "_error-context" || name == "_prompt"
}

// attachmentOwners gives, for each attachment, the innermost bar or assertion in which it was made.
func (r *recorder) attachmentOwners(parts []part) []int {
	if len(r.Attachments) == 0 {
		return nil
	}
	owners := make([]int, len(r.Attachments))
	unclaimed := map[string][]int{}
	for i, attachment := range r.Attachments {
		owners[i], unclaimed[attachment.Name] = noStep, append(unclaimed[attachment.Name], i)
	}
	holders := make([]int, len(parts))
	for i := range r.steps {
		s := &r.steps[i]
		switch {
		case parts[i].role == bar || parts[i].role == assertion:
			holders[i] = i
		case s.Parent >= 0:
			holders[i] = holders[s.Parent]
		default:
			holders[i] = noStep
		}
		made := s.Attachments
		if s.Category == "attach" && made == nil {
			// Before Playwright 1.50 only the title tells.
			name := strings.TrimSuffix(strings.TrimPrefix(s.Title, `attach "`), `"`)
			if waiting := unclaimed[name]; len(waiting) > 0 {
				made, unclaimed[name] = waiting[:1], waiting[1:]
			}
		}
		for _, attachment := range made {
			if attachment >= 0 && attachment < len(owners) {
				owners[attachment] = holders[i]
			}
		}
	}
	return owners
}

func (r *recorder) markBypassed(parts []part) {
	var owners []int
	for i, attachment := range r.Attachments {
		if !strings.EqualFold(attachment.Name, bypassAttachment) {
			continue
		}
		if owners == nil {
			owners = r.attachmentOwners(parts)
		}
		if owner := owners[i]; owner != noStep && parts[owner].role == bar && parts[owner].status != Failed {
			parts[owner].status, parts[owner].bypassReason = bypassed, r.masker.Text(attachment.Text)
		}
	}
}

// fileName is safe on any system, and ends so that a browser knows how to open the file.
func fileName(attachment Attachment) string {
	name := safeName(attachment.Name)
	extension := cmp.Or(extensionOf(safeName(attachment.Path)), extensionFor(attachment.ContentType), extensionOf(name))
	name = strings.TrimSuffix(name, extension)
	return strings.TrimRight(name[:min(len(name), longestFileName)], ".") + extension
}

func safeName(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '.' {
			return r
		}
		return '-'
	}, name)
}

func extensionOf(name string) string {
	if extension := path.Ext(name); len(extension) > 1 && len(extension) <= 8 && !strings.Contains(extension, "-") {
		return extension
	}
	return ""
}

func extensionFor(contentType string) string {
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	switch _, subtype, _ := strings.Cut(mediaType, "/"); subtype {
	case "png", "jpeg", "gif", "webp", "webm", "mp4", "json", "xml", "html", "csv", "pdf", "zip":
		return "." + subtype
	case "svg+xml":
		return ".svg"
	case "plain":
		return ".txt"
	case "markdown":
		return ".md"
	}
	return ""
}
