package draw

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"pgregory.net/rapid"

	"tflab/content"
	"tflab/labs/home"
	"tflab/labs/outcome"
	"tflab/labs/tutor"
	"tflab/tui/internal/theme"
)

func TestMain(m *testing.M) {
	lipgloss.SetColorProfile(termenv.TrueColor)
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func plain(lines []string) string { return ansi.Strip(strings.Join(lines, "\n")) }

func fits(t rapid.TB, lines []string, width int) {
	t.Helper()
	for _, line := range lines {
		if Width(line) > width {
			t.Fatalf("%q is wider than %d", ansi.Strip(line), width)
		}
	}
}

func TestWrapLosesNothingAndFits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("abc-é日本  \n"))).Draw(t, "text")
		width := rapid.IntRange(8, 30).Draw(t, "width")
		lines := Wrap(theme.Bad.Render(text), width)
		fits(t, lines, width)
		if got, want := strings.Join(strings.Fields(plain(lines)), ""), strings.Join(strings.Fields(text), ""); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestMarkdownHangsListsAndKeepsFlagsWhole(t *testing.T) {
	got := plain(Markdown("- run it with\n  `-detailed-exitcode` set\n- stop", 24))
	if want := "• run it with\n  -detailed-exitcode set\n• stop"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// A word that Markdown takes for a tag, or that a table cuts, would vanish without a sign.
func TestEveryLessonRendersWholeInASmallWindow(t *testing.T) {
	tu, err := tutor.Open(tutor.Options{Course: content.Course(), Home: home.Dir(t.TempDir())})
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, track := range tu.Course().Tracks {
		texts = append(texts, track.Reference)
		for _, lab := range track.Labs {
			lesson, err := tu.Lesson(lab.ID)
			if err != nil {
				t.Fatal(err)
			}
			texts = append(texts, lesson.Task, lesson.Takeaway)
			for _, step := range lesson.Steps {
				texts = append(texts, step.Before, step.After)
			}
		}
	}
	letters := func(text string) []rune {
		runes := slices.DeleteFunc([]rune(strings.ToLower(text)), func(r rune) bool { return r < 'a' || r > 'z' })
		slices.Sort(runes) // a table's cells wrap side by side
		return runes
	}
	unfence := strings.NewReplacer("```terraform", "", "```text", "", "```json", "", "```sh", "", "```diff", "")
	for _, text := range texts {
		lines := Markdown(text, 58)
		fits(t, lines, 58)
		if !slices.Equal(letters(plain(lines)), letters(unfence.Replace(text))) {
			t.Errorf("something is lost from\n%s\nin\n%s", text, plain(lines))
		}
	}
}

func TestAPlanTellsForgetFromDeleteAtAnyWidth(t *testing.T) {
	run := &outcome.Run{Changes: []outcome.Change{
		{Symbol: "-", Action: "delete", Address: "module.archive.local_file.cache", Code: "no block", State: "dropped",
			Disk: "deletes out/cache.bin", Effect: outcome.Deletes, File: "out/cache.bin", Destroys: true},
		{Symbol: ".", Action: "forget", Address: "local_file.ledger", Code: "removed", State: "dropped",
			Disk: "keeps out/ledger.csv", Effect: outcome.Keeps, File: "out/ledger.csv"},
	}}
	for width := 44; width <= 120; width++ {
		lines := Plan("If you apply now", run, width, true)
		fits(t, lines, width)
		text := strings.Join(strings.Fields(plain(lines)), " ")
		for _, want := range []string{"DELETE module.archive.local_file.cache", "deletes out/cache.bin", "forget local_file.ledger", "keeps out/ledger.csv"} {
			if !strings.Contains(text, want) {
				t.Fatalf("at %d columns, %q is missing from\n%s", width, want, plain(lines))
			}
		}
	}
}

func TestATimelineFitsAndKeepsItsHeightInEveryFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var timelines []*outcome.Timeline
		for range rapid.IntRange(1, 2).Draw(t, "sides") {
			n := rapid.IntRange(0, 90).Draw(t, "events")
			lane := outcome.Lane{Address: "random_pet." + rapid.StringMatching(`[a-z]{1,40}`).Draw(t, "name")}
			lane.Spans = rapid.SliceOfN(rapid.SampledFrom([]outcome.Span{"", outcome.Gap, outcome.Overlap}), n+1, n+1).Draw(t, "spans")
			for _, label := range []string{"old", "new"} {
				lane.Bars = append(lane.Bars, outcome.Bar{
					Label:  label,
					Life:   rapid.SliceOfN(rapid.SampledFrom([]outcome.Life{outcome.Absent, outcome.Creating, outcome.Alive}), n+1, n+1).Draw(t, "life"),
					Values: slices.Repeat([]string{rapid.StringMatching(`[a-z]{0,30}`).Draw(t, "value")}, n+1),
				})
			}
			timelines = append(timelines, &outcome.Timeline{Title: "side", Ending: "1 replaced, with a gap", Events: make([]outcome.Event, n), Lanes: []outcome.Lane{lane}})
		}
		width := rapid.IntRange(38, 200).Draw(t, "width")
		lines := Timelines(timelines, rapid.IntRange(0, LastFrame(timelines)).Draw(t, "frame"), width)
		fits(t, lines, width)
		if len(lines) != len(Timelines(timelines, LastFrame(timelines), width)) {
			t.Fatalf("the height changes during the animation:\n%s", plain(lines))
		}
	})
}

func TestATimelineTellsLanesOfOneNameApart(t *testing.T) {
	timeline := &outcome.Timeline{}
	for _, address := range []string{"random_id.token", "local_file.token", "local_file.log"} {
		timeline.Lanes = append(timeline.Lanes, outcome.Lane{Address: address})
	}
	got := strings.Join(Timelines([]*outcome.Timeline{timeline}, 0, 78), "\n")
	if !strings.Contains(got, "random_id.token") || !strings.Contains(got, "local_file.token") || strings.Contains(got, "local_file.log") {
		t.Errorf("only a clash needs the type:\n%s", got)
	}
}

func TestABriefDiffLeavesNoBlockSeemingToHoldTheNext(t *testing.T) {
	d := outcome.Diff{Path: "main.tf", Lines: []string{"@@ -1 +1 @@", "-module a {", "+resource a {", "   for_each = x", " ", "@@ -9 +9 @@ resource b {", "-  x = 1"}}
	if got := strings.Join(strings.Fields(plain(Diff(d, 78, true))), " "); !strings.Contains(got, "for_each = x ⋯ resource b {") {
		t.Errorf("got %s", got)
	}
}
