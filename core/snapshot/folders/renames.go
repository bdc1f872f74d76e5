package folders

import (
	"path"
	"slices"
)

// renames pairs images that only the first folder has with those that only the second has.
type renames struct {
	files []File
	// removed and added are indexes of the files that have no partner yet.
	removed, added []int
	// partners leads from either file of a pair to the other.
	partners map[int]int
}

// findRenames goes by bytes first, so that a folder that was only moved needs no decoding. order has the files by name.
func findRenames(files []File, order []int) (partners map[int]int, needsPixels []int) {
	r := renames{files: files, partners: map[int]int{}}
	for _, i := range order {
		switch file := &files[i]; {
		case file.Problem != "":
		case file.Actual == "":
			r.removed = append(r.removed, i)
		case file.Expected == "":
			r.added = append(r.added, i)
		}
	}
	r.pairBy(func(s *Study) string { return s.FileHash })
	if len(r.removed) == 0 || len(r.added) == 0 {
		return r.partners, nil
	}
	for _, side := range [][]int{r.removed, r.added} {
		for _, i := range side {
			if files[i].Study.PixelHash == "" {
				needsPixels = append(needsPixels, i)
			}
		}
	}
	r.pairBy(func(s *Study) string { return s.PixelHash })
	return r.partners, needsPixels
}

// pairBy prefers, among copies of one picture, a partner with the same file name, and then one in the same folder.
func (r *renames) pairBy(hashOf func(*Study) string) {
	for _, shared := range []func(string) string{path.Base, path.Dir, func(string) string { return "" }} {
		keyOf := func(i int) string { return hashOf(&r.files[i].Study) + "/" + shared(r.files[i].Name) }
		waiting := map[string][]int{}
		for _, i := range r.removed {
			if hashOf(&r.files[i].Study) != "" {
				waiting[keyOf(i)] = append(waiting[keyOf(i)], i)
			}
		}
		for _, i := range r.added {
			if queue := waiting[keyOf(i)]; len(queue) > 0 {
				r.partners[i], r.partners[queue[0]], waiting[keyOf(i)] = queue[0], i, queue[1:]
			}
		}
		r.removed, r.added = slices.DeleteFunc(r.removed, r.isPaired), slices.DeleteFunc(r.added, r.isPaired)
	}
}

func (r *renames) isPaired(i int) bool {
	_, paired := r.partners[i]
	return paired
}
