//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"

	"tflab/cmd/tflab/internal/vterm"
)

func TestTUISearchLeadsFromAPastedErrorToItsLab(t *testing.T) {
	t.Parallel()
	const clear = "\x15"
	s := newSeat(t)
	s.openMap()
	s.press("/", "Search:")
	s.press("xylophone", "Nothing matches")
	s.press(clear+"deposed", "› Deposed object (glossary)", "enter open the page", "!Where the course teaches this")

	// A wide window shows the chosen page beside the results.
	s.must(s.SetSize(140, 40))
	s.press("", "› Deposed object (glossary)", "Where the course teaches this")
	s.must(s.SetSize(80, 24))

	pasted := "╷\n│ Error: Resource instance keys not allowed\n│ \n│   on main.tf line 9, in removed:\n│    9:   from = aws_instance.web[0]\n╵\n"
	s.press(clear+"\x1b[200~"+pasted+"\x1b[201~", "› Resource instance keys not allowed (error message)")
	s.press(vterm.Enter, "Enter opens lab 5")
	s.press(vterm.Escape, "Reference › Search")
	s.press(vterm.Enter+vterm.Enter, "step 1 of")
	s.press(vterm.Escape, "0 of")

	// A lab among the results opens at once.
	s.press("/state rm for all resources in a module", "enter open the lab")
	s.press(vterm.Enter, "step ", "t task", "!Search:")
}

func TestTUISearchOpensNoLabDuringAnApply(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	dir := s.startLab("sandbox")
	const waits = `resource "terraform_data" "slow" {
  provisioner "local-exec" { command = "until [ -e go ]; do sleep 0.1; done" }
}
`
	s.must(os.WriteFile(filepath.Join(dir, "slow.tf"), []byte(waits), 0o644))
	release := func() { s.must(os.WriteFile(filepath.Join(dir, "go"), nil, 0o644)) }
	s.open()
	s.press("", "terraform_data.slow")
	s.press("a", "yes, apply")
	s.press("y", "Applying")
	t.Cleanup(release)
	s.press("/state rm for all resources in a module", "enter open the lab")
	s.press(vterm.Enter, "still at work (Applying)", "Reference › Search")
	release()
	s.press(vterm.Escape, "Apply complete")
}
