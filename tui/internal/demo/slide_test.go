package demo

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tflab/internal/view"
	"tflab/labs/course"
	"tflab/labs/demo"
	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
)

var windows = []canvas{{width: 38, height: 6}, {width: 78, height: 20}, {width: 118, height: 30}, {width: 158, height: 41}}

func (v canvas) text(t *testing.T, s *demo.Slide) string {
	t.Helper()
	lines := v.slide(s)
	if slices.ContainsFunc(lines, func(l string) bool { return draw.Width(l) > v.width }) || v.height >= 20 && len(lines) > v.height && !v.full {
		t.Errorf("the slide doesn't fit %dx%d:\n%s", v.width, v.height, strings.Join(lines, "\n"))
	}
	return strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
}

// applied is an apply that replaces so many files.
func applied(count int) *demo.Slide {
	const resource = `  # local_file.a must be replaced
-/+ resource "local_file" "a" {
      ~ content              = "x" -> "y" # forces replacement
      ~ content_md5          = "9dd4e461268c8034f5c8564e155c67a6" -> (known after apply)
    }

`
	run := &outcome.Run{OK: true, Planned: true, Applied: true, Summary: "Apply complete!", Output: "Refreshing state...\n" + strings.Repeat(resource, count)}
	for i := range count {
		run.Changes = append(run.Changes, outcome.Change{
			Symbol: "-/+", Action: "replace", Address: fmt.Sprint("local_file.a", i), Destroys: true,
			Why: "because content changes", What: "is replaced", OnCloud: "A bucket.", TextFrom: 1 + 6*i, TextTo: 6 + 6*i,
		})
	}
	return &demo.Slide{Step: demo.Step{Lab: &course.Lab{}}, Beats: []outcome.Beat{{Command: "terraform apply", Run: run}}}
}

func TestAnApplyNamesEveryChangeOnOnePage(t *testing.T) {
	for _, v := range windows {
		for _, count := range []int{1, 4, 14} {
			text := v.text(t, applied(count))
			if strings.Count(text, "REPLACE local_file.a") != count || !strings.Contains(text, "Apply complete!") {
				t.Errorf("%d changes in %d columns: %s", count, v.width, text)
			}
			if v.height >= 20 && count == 1 && (!strings.Contains(text, "because content changes") || !strings.Contains(text, "A bucket.") || !strings.Contains(text, "forces replacement")) {
				t.Errorf("%d columns have room for the reason, the loss and the output: %s", v.width, text)
			}
			v := v
			v.full = true
			if text := v.text(t, applied(count)); strings.Count(text, "content_md5") != count {
				t.Errorf("the whole output is: %s", text)
			}
		}
	}
}

func TestALongOutputTakesOnePage(t *testing.T) {
	run := &outcome.Run{OK: true, Output: "Initializing modules...\n" + strings.Repeat("More.\n", 60)}
	slide := &demo.Slide{Step: demo.Step{Lab: &course.Lab{}}, Beats: []outcome.Beat{{Command: "terraform init", Run: run}}}
	for _, v := range windows {
		if text := v.text(t, slide); !strings.Contains(text, "Initializing modules") || !strings.HasSuffix(text, "o shows them.") {
			t.Errorf("in %d columns: %s", v.width, text)
		}
	}
}

func TestATitleSlideFitsAnyWindow(t *testing.T) {
	title := strings.TrimSpace(strings.Repeat("A long title 日本語 ", 6))
	slide := &demo.Slide{Step: demo.Step{Title: title, Opens: true}, Beats: []outcome.Beat{{Say: "- one\n- two"}}}
	for _, v := range windows {
		if text := v.text(t, slide); !strings.HasPrefix(text, title) || !strings.HasSuffix(text, "• one • two") {
			t.Errorf("in %d columns: %s", v.width, text)
		}
	}
}

func TestOnlyWhatIsDestroyedIsCrossedOut(t *testing.T) {
	for change, want := range map[demo.Change]string{demo.Gone: "- a │ ✗ a", demo.Forgotten: "- a │ ○ a"} {
		row := demo.Row{Code: demo.Cell{Text: "a", Change: demo.Gone}, State: demo.Cell{Text: "a", Change: change}}
		if text := windows[1].text(t, &demo.Slide{Step: demo.Step{Lab: &course.Lab{}}, World: []demo.Row{row}}); !strings.Contains(text, want) {
			t.Errorf("no %q in %s", want, text)
		}
	}
}

func TestTheTableFitsAnyWindowAndKeepsItsNews(t *testing.T) {
	same := demo.Cell{Text: `local_file.a_long_name["with a key"]`}
	rows := slices.Repeat([]demo.Row{{Module: "module.cluster.module.network", Code: same, State: same, Disk: demo.Cell{Text: "out/日本語/report.txt"}}}, 30)
	rows = append(rows, demo.Row{Disk: demo.Cell{Text: "out/lost", Change: demo.Gone, Note: "DELETED"}})
	for width := 38; width < 140; width++ {
		for _, n := range []int{2, 6, len(rows)} {
			lines := canvas{width: width, height: 20}.world(view.World{Rows: rows[len(rows)-n:]}, 20)
			if len(lines) > 20 || !strings.Contains(strings.Join(lines, "\n"), "✗ out/lost") || slices.ContainsFunc(lines, func(l string) bool { return draw.Width(l) > width }) {
				t.Fatalf("%d rows in %d columns:\n%s", n, width, strings.Join(lines, "\n"))
			}
		}
	}
}
