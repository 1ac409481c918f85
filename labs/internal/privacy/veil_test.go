package privacy

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"tflab/labs/home"
	"tflab/runner/engine"
)

func testVeil(t *testing.T) *Veil {
	t.Setenv("HOME", "/Users/me")
	t.Setenv("USERPROFILE", "/Users/me")
	return New(home.Dir(filepath.FromSlash("/Users/me/Library/Application Support/tflab")), &engine.Engine{Name: engine.OpenTofu, Path: "/opt/me/tofu"})
}

const workspace = "/Users/me/Library/Application Support/tflab/scratch/run-12/345"

func TestText(t *testing.T) {
	v := testVeil(t)
	for text, want := range map[string]string{
		`filename = "` + workspace + `/out/a"`:                      `filename = "./out/a"`,
		"open " + strings.Replace(workspace, " ", "\n│ ", 1) + "/a": "open ./a",
		strings.ReplaceAll(workspace, "/", `\\`):                    ".",
		"\x1b[1m" + workspace:                                       "\x1b[1m.",
		"input: " + workspace[:29] + "… → b":                        "input: … → b",
		"/Users/me/Library/Application Support/tflab/tools":         "$TFLAB_HOME/tools",
		"/opt/me/tofu failed in /Users/me/work and /Users/me":       "tofu failed in ~/work and ~",
		"modules/Users/me and /Users/mean":                          "modules/Users/me and /Users/mean",
	} {
		if got := v.Text(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestWriterHidesAPathThatIsCutAnywhere(t *testing.T) {
	v, text := testVeil(t), "in "+workspace+"/a\nEnter a value: "
	for cut := range text {
		var out strings.Builder
		w := v.Writer(&out)
		_, _ = io.WriteString(w, text[:cut])
		_, _ = io.WriteString(w, text[cut:])
		if got := out.String(); got != "in ./a\nEnter a value: " {
			t.Fatalf("cut at %d, it wrote %q before it was closed", cut, got)
		}
	}
}
