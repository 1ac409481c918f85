package demo

import (
	"regexp"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"tflab/internal/view"
	"tflab/labs/demo"
	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
)

// extra is something that a slide shows if the window has room for it.
type extra struct {
	title string
	draw  func(canvas) []string
	// A part of it is shown in no fewer than least lines, or never if whole is set. rest says where the other part is.
	least int
	whole bool
	rest  string
}

// extras lists what would help a room to follow a slide, the most useful first.
func (v canvas) extras(s *demo.Slide) (extras []extra) {
	run, edits := (&outcome.Playback{Beats: s.Beats}).Last(), editsOf(s)
	if run != nil && (run.Failed() || slices.ContainsFunc(run.Changes, func(c outcome.Change) bool { return c.TextTo > 0 })) {
		extras = append(extras, extra{title: "The output", rest: "o shows them.", draw: func(v canvas) []string { return v.runText(run) }})
	}
	if s.Contrast != nil {
		extras = append(extras, diffsExtra("The whole edit", edits, "o shows them."))
	}
	if world := s.Backdrop.World; world != nil && s.World == nil && run == nil {
		extras = append(extras, extra{title: "Code, state and disk", whole: true, rest: "w shows them.", draw: func(v canvas) []string {
			v.full = true
			return v.world(view.World{Rows: world}, v.height)
		}})
	}
	switch code := s.Backdrop.Code; {
	case edits == nil && s.Backdrop.Edits != nil:
		extras = append(extras, diffsExtra("The edit", s.Backdrop.Edits, "v shows the files."))
	case code != nil:
		extras = append(extras, extra{title: "The code", least: leastCode, rest: "v shows the files.", draw: func(v canvas) []string { return v.files(code) }})
	}
	return extras
}

// leastCode is the fewest lines in which a part of some code is worth a room's attention.
const leastCode = 12

func editsOf(s *demo.Slide) (diffs []outcome.Diff) {
	for _, beat := range s.Beats {
		diffs = append(diffs, beat.Diffs...)
	}
	return diffs
}

func diffsExtra(title string, diffs []outcome.Diff, rest string) extra {
	return extra{title: title, least: leastCode, rest: rest, draw: func(v canvas) (lines []string) {
		for _, d := range diffs {
			lines = draw.Stack(lines, draw.Diff(d, v.width, true))
		}
		return lines
	}}
}

func (v canvas) files(files []demo.File) (lines []string) {
	for _, f := range files {
		lines = draw.Stack(lines, append(draw.Wrap(theme.Bold.Render(f.Name), v.width), draw.Code(f.Name, f.Text, v.width)...))
	}
	return lines
}

// boilerplate matches the attributes that every local_file or random_id has, and that no lab is about.
var boilerplate = regexp.MustCompile(`^\s*[-+~]? +(content_(base64)?(md5|sha\d+)|b64_std|b64_url|dec|(directory|file)_permission) += `)

// runText is Terraform's own text. If that doesn't fit, it starts at the first change, and leaves out the boilerplate.
func (v canvas) runText(run *outcome.Run) []string {
	text := draw.RunText(run, v.width, false)
	if all := slices.Concat(text...); len(all) <= v.height {
		return all
	}
	first := 0
	for _, c := range run.Changes {
		if c.TextTo > 0 && (first == 0 || c.TextFrom < first) {
			first = c.TextFrom
		}
	}
	return slices.Concat(slices.DeleteFunc(text[first:], func(line []string) bool {
		return len(line) > 0 && boilerplate.MatchString(ansi.Strip(line[0]))
	})...)
}
