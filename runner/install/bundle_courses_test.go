//go:build unix

package install_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tflab/runner/install"
)

func TestBundledCoursesComeBackWholeOrNotAtAll(t *testing.T) {
	opts, file, pack := options(t), filepath.Join(t.TempDir(), "b"), []byte("the bytes of a pack")
	put(t, opts, "", tofu)
	must(install.WriteBundleWithCourses(t.Context(), opts, file, nil, map[string][]byte{"mine.course": pack}))
	if got := must(install.BundledCourses(file)); len(got) != 1 || !bytes.Equal(got["mine.course"], pack) {
		t.Errorf("the bundle holds %q", got)
	}
	check(t, os.WriteFile(file, bytes.Replace(must(os.ReadFile(file)), pack, bytes.ToUpper(pack), 1), 0o644))
	if _, err := install.BundledCourses(file); err == nil || !strings.Contains(err.Error(), "courses/mine.course does not match its checksum") {
		t.Errorf("a changed course gives %v", err)
	}
	must(install.WriteBundleWithCourses(t.Context(), opts, file, nil, map[string][]byte{"../mine.course": pack}))
	if _, err := install.BundledCourses(file); err == nil || !strings.Contains(err.Error(), "leaves its folder") {
		t.Errorf("a path out of the bundle gives %v", err)
	}
}
