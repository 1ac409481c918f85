//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tflab/cmd/tflab/internal/vterm"
)

func TestTUIReviewLeadsFromAFindingToItsLabAndBack(t *testing.T) {
	t.Parallel()
	const clear = "\x15"
	dir := filepath.Join(t.TempDir(), "my infra")
	s := newSeat(t)
	write := func(name, code string) {
		s.must(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		s.must(os.WriteFile(filepath.Join(dir, name), []byte(code), 0o644))
	}
	var ignoring strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&ignoring, "resource \"terraform_data\" \"r%d\" {\n lifecycle { ignore_changes = all }\n}\n", i)
	}
	write("many.tf", ignoring.String())
	write("main.tf", `module "app" { source = "./app" }`)
	write("app/main.tf", "# tflab:ignore-module module-layout\nprovider \"random\" {}")

	s.openMap()
	s.press(endKey+upKey+upKey, "Check a folder of your Terraform code")
	s.press(vterm.Enter, "Git revision to compare with")
	s.press(clear+"/no/such/folder"+vterm.Enter, "there is no folder /no/such/folder")
	s.press(clear+`"`+dir+`"`+vterm.Enter, "Review failed: 1 error, 1,000 warnings", "provider.random in app/main.tf:2", "finding 1 of 1001")
	s.press("\t", "Read 3 files in 2 folders", "the top folder (root module) ! 1,000 findings", "└─ module.app → app ! 1 finding")
	s.press("\t"+endKey, "terraform_data.r999 in many.tf", "finding 1001 of 1001")
	s.press(vterm.Enter, "step 1 of", "Let an autoscaler own one value")
	s.press(vterm.Escape, "finding 1001 of 1001")
	s.press("n", "finding 1 of 1001")

	// The review is still there after a visit to the map.
	s.press("q", "0 of 37 passed", "!finding 1 of")
	s.press(endKey+upKey+upKey+vterm.Enter, "finding 1 of 1001")

	write("many.tf", "")
	write("app/main.tf", "# tflab:ignore-module module-layout\n")
	s.press("r", "Review passed", "└─ module.app → app", "!warning")
	s.press("f\tHEAD"+vterm.Enter, "not in a git repository", "Git revision to compare with")
	s.press(vterm.Escape, "Review passed")
}
