package api

import "stepglass/core/snapshot/folders"

func folderOperations() []Operation {
	return []Operation{
		withInputs("studyFile", "Looks at one image whose bytes are not the same in two folders. Inputs: the expected image and "+
			"the actual image, or only the one that there is.", folders.StudyFile),
		jsonOnly("compareFolders", "Says what was added, removed, renamed and changed between two folders, and by which causes.", folders.Compare),
	}
}
