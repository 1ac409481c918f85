package demo

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
)

// world makes a workspace. Each object is "NAME ID FILE": a local_file if it has a file, else a random_id.
func world(code string, disk map[string]string, objects ...string) filetree.Tree {
	var resources []string
	for _, object := range objects {
		f, kind := append(strings.Fields(object), ""), "local_file"
		if f[2] == "" {
			kind = "random_id"
		}
		resources = append(resources, fmt.Sprintf(`{"mode":"managed","type":%q,"name":%q,"instances":[{"attributes":{"id":%q,"filename":%q}}]}`, kind, f[0], f[1], f[2]))
	}
	files := filetree.Tree{"main.tf": filetree.Text(code), "terraform.tfstate": filetree.Text(`{"version":4,"resources":[` + strings.Join(resources, ",") + `]}`)}
	for name, text := range disk {
		files[name] = filetree.Text(text)
	}
	return files
}

func TestCompare(t *testing.T) {
	const a, b = `resource "local_file" "a" {}`, `resource "local_file" "b" {}`
	x := map[string]string{"out/x": "one"}
	for name, c := range map[string]struct {
		before, after filetree.Tree
		moved         map[string]string
		want          []string
	}{
		"only the layout changed": {world(a, x, "a 1 out/x"), world(`resource  "local_file"  "a"  {}`, x, "a 1 out/x"), nil, []string{"||out/x "}},
		"edited by hand":          {world(a, x, "a 1 out/x"), world(a, map[string]string{"out/x": "two"}, "a 1 out/x"), nil, []string{`||out/x now "two"`}},
		"forgotten":               {world(a, x, "a 1 out/x"), world("removed {\n from = local_file.a\n}", x), nil, []string{"a removed block|forgotten, not destroyed|out/x still there"}},
		"a new filename": {
			world(a, x, "a 1 out/x"), world(a, map[string]string{"out/y": "one"}, "a 1 out/y"), nil,
			[]string{"|REPLACED|out/y written", "||out/x DELETED"},
		},
		"a file made again under a new name is no move": {
			world(a, x, "a 1 out/x"), world(b, x, "b 1 out/x"), nil, []string{"block deleted|no longer in state| ", "new block|added to state|out/x "},
		},
		"a file that the engine moved": {
			world(a, x, "a 1 out/x"), world(b, x, "b 1 out/x"), map[string]string{"local_file.a": "local_file.b"},
			[]string{"block deleted|moved away| ", "new block|moved here, same object|out/x "},
		},
		"a provisioner's log":         {world("", nil), world("", map[string]string{"log.txt": "", "README.md": ""}), nil, []string{"||log.txt written"}},
		"an id proves a move":         {world("", nil, "a 1"), world("", nil, "b 1"), nil, []string{"|moved away| ", "|moved here, same object| "}},
		"a file that nothing manages": {world("", x), world("", nil), nil, []string{"||out/x DELETED"}},
	} {
		var got []string
		for _, r := range compare(facts.Roots{facts.DefaultRoot}, c.before, c.after, history{moved: c.moved}) {
			got = append(got, fmt.Sprintf("%s|%s|%s %s", r.Code.Note, r.State.Note, r.Disk.Text, r.Disk.Note))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestARewindShowsOnlyWhatWasThereAtTheStart(t *testing.T) {
	const a, b, kept = `resource "random_id" "a" {}`, `resource "random_id" "b" {}`, "\n" + `resource "random_id" "kept" {}`
	got := rewound(facts.Roots{facts.DefaultRoot}, world(b+kept, map[string]string{"out/new": ""}, "b 1", "kept 2"), world(a+kept, nil, "a 1", "kept 2"))
	back, same := Cell{Text: "random_id.a", Change: Added, Note: "back", Minor: true}, Cell{Text: "random_id.kept"}
	if want := []Row{{Code: back, State: back}, {Code: same, State: same}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestADeposedObjectIsNeitherMovedNorForgotten(t *testing.T) {
	state := func(deposed string, files ...string) filetree.Tree {
		tree := filetree.Tree{"terraform.tfstate": filetree.Text(`{"version":4,"resources":[{"mode":"managed","type":"local_file","name":"a","instances":[` +
			`{"attributes":{"id":"2","filename":"out/new"}}` + deposed + `]}]}`)}
		for _, name := range files {
			tree[name] = filetree.Text("")
		}
		return tree
	}
	one, both := state("", "out/new"), state(`,{"deposed":"1","attributes":{"id":"1","filename":"out/old"}}`, "out/new", "out/old")
	for want, trees := range map[string][2]filetree.Tree{"added to state": {one, both}, "DESTROYED": {both, one}} {
		if rows := compare(facts.Roots{facts.DefaultRoot}, trees[0], trees[1], history{}); len(rows) != 2 || rows[1].State.Note != want {
			t.Errorf("want %s, got %+v", want, rows)
		}
	}
}
