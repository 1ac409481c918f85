package present_test

import (
	"strings"
	"testing"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/present"
)

func TestADiffKeepsABlockWithItsOwnBrace(t *testing.T) {
	block := func(name string) string { return "resource " + name + " {\n  x = " + name + "\n}\n" }
	three := filetree.Tree{"main.tf": filetree.Text(block("a") + "\n" + block("b") + "\n" + block("c"))}
	two := filetree.Tree{"main.tf": filetree.Text(block("a") + "\n" + block("c"))}
	for sign, trees := range map[string][2]filetree.Tree{"-": {three, two}, "+": {two, three}} {
		var changed string
		for _, line := range present.Diffs(trees[0], trees[1])[0].Lines {
			if rest, ok := strings.CutPrefix(line, sign); ok {
				changed += rest + "\n"
			}
		}
		if want := block("b") + "\n"; changed != want {
			t.Errorf("the %s lines are %q, want %q", sign, changed, want)
		}
	}
}

func TestARenameIsOneLineAndStateIsLeftOut(t *testing.T) {
	diffs := present.Diffs(
		filetree.Tree{"all.tf": filetree.Text("x"), "terraform.tfstate": filetree.Text("1")},
		filetree.Tree{"main.tf": filetree.Text("x"), "terraform.tfstate": filetree.Text("2")})
	if len(diffs) != 1 || diffs[0].From != "all.tf" || diffs[0].Path != "main.tf" || diffs[0].Lines != nil {
		t.Errorf("got %+v", diffs)
	}
}
