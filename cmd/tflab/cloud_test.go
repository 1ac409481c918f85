//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"tflab/cmd/tflab/internal/vterm"
)

func TestTUIShowsTheCloudPageBeforeAndAfterAPass(t *testing.T) {
	t.Parallel()
	s, dir := newSeat(t), t.TempDir()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "script", "learn_cloud.txtar"))
	s.must(err)
	s.must(txtar.Write(archive, dir))
	course := filepath.Join(dir, "c")
	start := s.command("--course", course, "--trust", "start", "paged")
	start.Stderr = os.Stderr
	s.must(start.Run())

	s.open("--course", course)
	s.press("", "terraform_data.a", "It is made", "!cancels")
	s.press("C", "A bucket", "Its name is global.", `resource "aws_s3_bucket" "a"`)
	s.press("q", "It is made", "!Its name is global.")
	s.press("a", "It destroys nothing")
	s.press("y", "Apply complete")
	s.press(vterm.Enter, "Passed: Paged", "On a real cloud: A bucket")
	s.press("C", "Its name is global.")
	s.press("q", "Passed: Paged")
}
