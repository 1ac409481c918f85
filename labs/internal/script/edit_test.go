package script

import (
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/spec"
)

type texts = map[string]string

func tree(from texts) filetree.Tree {
	files := filetree.Tree{}
	for name, text := range from {
		files[name] = filetree.Text(text)
	}
	return files
}

func TestEdit(t *testing.T) {
	text := func(s string) hcl.Expression { return hcl.StaticExpr(cty.StringVal(s), hcl.Range{}) }
	lab := &spec.Lab{Files: tree(texts{"edits/a.tf": "a", "edits/sub/b.tf": "b"})}
	const (
		a       = "resource \"t\" \"a\" {\n  x = 1\n}\n"
		b       = "resource \"t\" \"b\" {\n  x = 2\n}\n"
		guarded = "resource \"t\" \"a\" {\n  x = 1\n\n  lifecycle {\n    prevent_destroy = true\n  }\n}\n"
	)
	for name, c := range map[string]struct {
		step          spec.Step
		before, after texts
		fault         string
	}{
		"copy a folder":        {spec.Step{Kind: spec.Copy, Label: "edits"}, texts{"a.tf": "old"}, texts{"a.tf": "a", "sub/b.tf": "b"}, ""},
		"copy into a folder":   {spec.Step{Kind: spec.Copy, Label: "edits/a.tf", To: text("m")}, texts{"m/x": ""}, texts{"m/x": "", "m/a.tf": "a"}, ""},
		"copy as another name": {spec.Step{Kind: spec.Copy, Label: "edits/a.tf", To: text("z.tf")}, nil, texts{"z.tf": "a"}, ""},
		"copy out":             {spec.Step{Kind: spec.Copy, Label: "edits", To: text("../x")}, nil, nil, "leaves the workspace"},
		"write":                {spec.Step{Kind: spec.Write, Label: "./x", Content: text("new")}, texts{"x": "old"}, texts{"x": "new"}, ""},
		"append":               {spec.Step{Kind: spec.Append, Label: "x", Content: text("2\n")}, texts{"x": "1\r\n\r\n"}, texts{"x": "1\n\n2\n"}, ""},
		"append to nothing":    {spec.Step{Kind: spec.Append, Label: "x", Content: text("2\n")}, nil, texts{"x": "2\n"}, ""},
		"replace over CRLF":    {spec.Step{Kind: spec.Replace, Label: "x", Old: text("1\n2"), New: text("3")}, texts{"x": "1\r\n2 1\r\n2"}, texts{"x": "3 3"}, ""},
		"replace nothing":      {spec.Step{Kind: spec.Replace, Label: "x", Old: text("9"), New: text("3")}, texts{"x": "1"}, nil, `x doesn't contain "9"`},
		"move a folder":        {spec.Step{Kind: spec.Move, Label: "m", To: text("n/m")}, texts{"m/x": "1", "mm": "2"}, texts{"n/m/x": "1", "mm": "2"}, ""},
		"move nothing":         {spec.Step{Kind: spec.Move, Label: "m", To: text("n")}, texts{"mm": ""}, nil, "no m to move"},
		"delete by pattern":    {spec.Step{Kind: spec.Delete, Label: "m*"}, texts{"m/x": "", "main.tf": "", "n/m": ""}, texts{"n/m": ""}, ""},

		"remove a block":         {spec.Step{Kind: spec.Remove, Label: "resource.t.a"}, texts{"x.tf": "\uFEFF" + strings.ReplaceAll(a+"\n"+b, "\n", "\r\n")}, texts{"x.tf": b}, ""},
		"remove the last block":  {spec.Step{Kind: spec.Remove, Label: "resource.t.a"}, texts{"x.tf": a, "y.tf": b, "m/x.tf": a}, texts{"y.tf": b, "m/x.tf": a}, ""},
		"remove in a module":     {spec.Step{Kind: spec.Remove, Label: "resource.t.a", Dir: "m"}, texts{"x.tf": a, "m/x.tf": a}, texts{"x.tf": a}, ""},
		"remove a nested block":  {spec.Step{Kind: spec.Remove, Label: "resource.t.a.lifecycle"}, texts{"x.tf": guarded}, texts{"x.tf": a}, ""},
		"remove nothing":         {spec.Step{Kind: spec.Remove, Label: "resource.t.a.y"}, texts{"x.tf": a}, nil, "no .tf file has resource.t.a.y"},
		"set an argument":        {spec.Step{Kind: spec.Set, Label: "resource.t.b.x", To: text("[var.v]")}, texts{"x.tf": a + b}, texts{"x.tf": a + strings.Replace(b, "2", "[var.v]", 1)}, ""},
		"set in a new block":     {spec.Step{Kind: spec.Set, Label: "resource.t.a.lifecycle.prevent_destroy", To: text("true")}, texts{"x.tf": a}, texts{"x.tf": guarded}, ""},
		"set in a one-line one":  {spec.Step{Kind: spec.Set, Label: "locals.y", To: text("2")}, texts{"x.tf": "locals { x = 1 }\n"}, texts{"x.tf": "locals {\n  x = 1\n  y = 2\n}\n"}, ""},
		"set in a missing block": {spec.Step{Kind: spec.Set, Label: "resource.t.c.x", To: text("1")}, texts{"x.tf": a}, nil, "no .tf file has"},
	} {
		t.Run(name, func(t *testing.T) {
			files := tree(c.before)
			edited, err := Edit(lab, c.step, &evidence.Evidence{Files: files})
			if changed := files.Changed(tree(c.before)); len(changed) > 0 {
				t.Errorf("the step changed its input: %q", changed)
			}
			if (err != nil) != (c.fault != "") || err != nil && !strings.Contains(err.Error(), c.fault) {
				t.Fatalf("got the error %v, want %q", err, c.fault)
			}
			got := texts{}
			for name, file := range edited {
				got[name] = string(file.Data)
			}
			if err == nil && !maps.Equal(got, c.after) {
				t.Errorf("got %q, want %q", got, c.after)
			}
		})
	}
}
