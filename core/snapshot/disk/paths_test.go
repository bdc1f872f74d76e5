package disk

import "testing"

func TestRelativeReadsEverySystemsPaths(t *testing.T) {
	for _, c := range [][3]string{
		{"/shop/web", "/shop/shots/a.png", "../shots/a.png"}, {"/shop/", "/shop", "."}, {"/Shop", "/shop/a", "../shop/a"},
		{`C:\my shop`, `c:\My Shop\e2e\a.png`, "e2e/a.png"}, {`C:\shop`, `D:\a.png`, "D:/a.png"}, {`\\host\share\a`, "//host/share/a/b", "b"},
	} {
		if got := Relative(c[0], c[1]); got != c[2] {
			t.Errorf("from %s to %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestOnlyImagesInsideTheRepositoryAreBaselines(t *testing.T) {
	for file, want := range map[string]bool{
		"/r/a.spec.ts-snapshots/é #1..x.PNG": true, "/r/.storybook/a.jpeg": true, "/r/web/../a.webp": true,
		"": false, "/r/a.js": false, "/r/a.png/b": false, "/r2/a.png": false, "/r/a/../../a.png": false, `/r/a\..\..\a.png`: false,
		`C:\r\a.png`: false, "/r/a.js\x00.png": false, "/r/x/.GIT/a.png": false,
	} {
		if IsBaselineIn("/r", file) != want {
			t.Errorf("%q should give %v", file, want)
		}
	}
}

func TestWindowsRootsSurviveGoingUp(t *testing.T) {
	for file, want := range map[string]string{
		"/a/b": "/a", "/a": "/", "/": "/", "a/b": "a", "a": ".",
		"C:/a/b": "C:/a", "C:/a": "C:/", "C:/": "C:/", "//host/share/a": "//host/share", "//": "//",
	} {
		if dir, joined := Dir(file), Join(file, ".."); dir != want || joined != want {
			t.Errorf("above %s: got %s and %s, want %s", file, dir, joined, want)
		}
	}
}
