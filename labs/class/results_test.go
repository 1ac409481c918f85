package class

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tflab/labs/progress"
)

func TestNamesAreTextEverywhere(t *testing.T) {
	h, dir := newHost(t)
	cases := []struct{ sent, board, cell string }{
		{"\x1b[31mRed\x1b]0;title\x07\u009b\r\n\u202eName", "Red Name", "Red Name"},
		{"=SUM(A1:A9)", "=SUM(A1:A9)", "'=SUM(A1:A9)"},
		{"\t+1", "+1", "'+1"},
		{"-1", "-1", "'-1"},
		{"@cell", "@cell", "'@cell"},
		{"＝1＋1", "＝1＋1", "'＝1＋1"},
		{`x;=1+1,"@y`, `x;=1+1,"@y`, `x;'=1+1,'"@y`},
		{`Two-Part, "Quoted"`, `Two-Part, "Quoted"`, `Two-Part, "Quoted"`},
		{"受講者\u3000ひとり", "受講者 ひとり", "受講者 ひとり"},
		{"👩‍💻 🇯🇵", "👩‍💻 🇯🇵", "👩‍💻 🇯🇵"},
		{"e\u0301", "é", "é"},
	}
	for i, c := range cases {
		post(t, h, sealed(t, h, i, report{Seq: 1, Name: c.sent}))
	}
	var out bytes.Buffer
	must(t, results(t, dir).WriteCSV(&out))
	table, err := csv.NewReader(&out).ReadAll()
	must(t, err)
	for i, c := range cases {
		if board, cell := h.Board().Learners[i].Name, table[1+i*len(testClass.AllLabs)][0]; board != c.board || cell != c.cell {
			t.Errorf("%q: the board has %q and the export %q; want %q and %q", c.sent, board, cell, c.board, c.cell)
		}
	}
}

func TestExportHasARowForEachLearnerAndLab(t *testing.T) {
	h, dir := newHost(t)
	must(t, h.Close())
	opts := testClass
	opts.Labs = []string{"three", "two"}
	h = serve(t, dir, opts)
	post(t, h, sealed(t, h, 1, report{Seq: 1, Name: "N", snapshot: snapshot{Labs: []labProgress{
		{ID: "two", Status: progress.Started, Attempts: 3, Hints: 2, Seconds: 90, Failing: []string{"b", "a"}},
		{ID: "=x\x1b[2J", Status: progress.Passed, Failing: []string{"@y"}},
	}}}))
	var out strings.Builder
	must(t, results(t, dir).WriteCSV(&out))
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	want := []string{"name,lab,status,attempts,hints,seconds,failing,seat,", "N,three,new,0,0,0,,1,L", "N,two,started,3,2,90,a b,1,L", "N,'=x,passed,0,0,0,'@y,1,L"}
	for i := range want {
		if len(lines) != len(want) || !strings.HasPrefix(lines[i], want[i]) {
			t.Fatalf("got\n%s", out.String())
		}
	}
}

func file(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "result.json")
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

func saved(t *testing.T, p *pupil) string {
	t.Helper()
	data, err := p.Result()
	must(t, err)
	return file(t, data)
}

func TestImportWithTheHostUpOrDown(t *testing.T) {
	h, dir := newHost(t)
	p := newPupil(t)
	must(t, p.Join(t.Context(), JoinOptions{Code: h.Code(), Name: "A <&> B", Offline: true}))
	first, second := saved(t, p.try("one")), saved(t, p.try("two"))
	importing := func(path string, want Imported) {
		t.Helper()
		if got, err := Import(dir, path); got != want || err != nil {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
	}
	importing(first, Imported{"A <&> B", 1, true})
	eventually(t, "the board shows the file", func() bool { l := h.Board().Learners; return len(l) == 1 && l[0].Imported })
	must(t, h.Close())
	importing(second, Imported{"A <&> B", 2, true})
	importing(first, Imported{"A <&> B", 1, false})
	if got := results(t, dir); got.Learners != 1 || got.Rows[1].Status != "passed" {
		t.Errorf("got %+v", got)
	}
	h = serve(t, dir, testClass)
	eventually(t, "the restarted host takes the file", func() bool { return h.Board().Learners[0].Passed == 2 })
	must(t, p.try("three").Sync(t.Context()))
	if got := h.Board().Learners; len(got) != 1 || got[0].Passed != 3 || got[0].Imported {
		t.Errorf("once the network works: %+v", got)
	}
}

func TestImportReadsOrRefusesWhatItIsGiven(t *testing.T) {
	h, dir := newHost(t)
	other, _ := newHost(t)
	good, err := join(t, h, "Learner").try("one", "intact").Result()
	must(t, err)
	foreign, err := join(t, other, "Learner").Result()
	must(t, err)
	edit := func(from, to string) []byte { return bytes.ReplaceAll(good, []byte(from), []byte(to)) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(good)
	for _, data := range [][]byte{edit("\n", "\r\n"), append([]byte("\ufeff"), good...), utf16} {
		if _, err := Import(dir, file(t, data)); err != nil {
			t.Error(err)
		}
	}
	for want, data := range map[string][]byte{
		"changed after it was signed": edit("started", "passed"),
		"another class":               foreign,
		"cut short":                   good[:len(good)/2],
		"not a tflab result":          nil,
		"newer tflab":                 edit(`"version": 1`, `"version": 2`),
		"over the limit":              make([]byte, 2*maxMessage),
	} {
		_, err := Import(dir, file(t, data))
		wantError(t, err, want)
	}
}
