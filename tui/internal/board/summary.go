package board

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/class"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
)

func (s *Screen) namesHidden() bool { return s.now.NamesHidden && !s.Private }

func (s *Screen) name(l class.Learner) string {
	if s.namesHidden() {
		return fmt.Sprint("Learner ", l.Seat)
	}
	return l.Name
}

func (s *Screen) labTitle(id string) string {
	// Not Course().Lab, which would search for the nearest id on every frame.
	for _, lab := range s.Tutor.Course().Labs() {
		if lab.ID == id {
			return lab.Title
		}
	}
	return s.unknown(id)
}

func (s *Screen) checkTitle(lab, id string) string {
	if s.checks[lab] == nil {
		if lesson, err := s.Tutor.Lesson(lab); err == nil {
			s.checks[lab] = lesson.CheckTitles
		}
	}
	return cmp.Or(s.checks[lab][id], s.unknown(id))
}

// unknown is an id from another version of the course. It is a learner's own text, so it hides with the names.
func (s *Screen) unknown(id string) string {
	if s.namesHidden() {
		return "(not in this course)"
	}
	return id
}

func (s *Screen) headcount() string {
	hands, stuck := 0, 0
	for _, l := range s.now.Learners {
		if l.Hand {
			hands++
		}
		if l.Stuck {
			stuck++
		}
	}
	var parts []string
	if hands > 0 {
		parts = append(parts, theme.Title.Render("▲ "+english.Plural(hands, "hand", "")))
	}
	if stuck > 0 {
		parts = append(parts, theme.Warn.Render(fmt.Sprintf("! %d stuck", stuck)))
	}
	return strings.Join(append(parts, english.Plural(len(s.now.Learners), "learner", "")), "  ")
}

// tflab doesn't show where the course is on this machine: each learner has their own copy.
func (s *Screen) tflab() string {
	if s.Outside {
		return "tflab --course DIR"
	}
	return "tflab"
}

func (s *Screen) joinCommand(name string) string {
	if s.Outside {
		name = "NAME" // nothing longer fits 80 columns
	}
	command := s.tflab() + " class join " + theme.Title.Render(s.Host.Code())
	if s.now.Public != "" {
		command += " --host " + s.now.Public
	}
	return command + " --name " + name
}

func (s *Screen) privateBoard() string { return s.tflab() + " class board" }

func (s *Screen) invitation(width int) []string {
	return draw.Stack(
		draw.Wrap("To join, run this in a terminal:", width),
		draw.Hang("    ", s.joinCommand(`"Your Name"`), width),
		draw.Wrap("Letter case doesn't matter, nor does O for 0, or I for 1.\nThe host is at "+cmp.Or(s.now.Public, s.Host.Address())+". If you can't reach it, add --offline.", width),
		draw.Wrap(strings.ReplaceAll(class.Shared, "\n", " "), min(width, 78)),
		[]string{theme.Bold.Render(fmt.Sprintf("%d joined so far", len(s.now.Learners)))},
	)
}

// failingMost always takes the same room, so that the table under it stays put.
func (s *Screen) failingMost(width int) []string {
	const shown = 3
	lines := []string{theme.Bold.Render("Failing most now")}
	if len(s.now.Failing) == 0 {
		lines = append(lines, theme.Dim.Render("  No check is failing."))
	}
	lines = append(lines, s.ranking(s.now.Failing[:min(shown, len(s.now.Failing))], width)...)
	return append(lines, make([]string, shown+1-len(lines))...)
}

func (s *Screen) mistakes(width int) []string {
	lines := draw.Wrap(theme.Bold.Render("Commonest mistakes")+theme.Dim.Render(": who has failed a check, of those who tried its lab"), width)
	if len(s.now.Mistakes) == 0 {
		return append(lines, theme.Dim.Render("  None yet."))
	}
	return append(lines, s.ranking(s.now.Mistakes[:min(200, len(s.now.Mistakes))], width)...)
}

func (s *Screen) ranking(mistakes []class.Mistake, width int) (lines []string) {
	digits, widest := 0, 0
	for _, m := range mistakes {
		digits, widest = max(digits, len(fmt.Sprint(m.Of))), max(widest, draw.Width(s.checkTitle(m.Lab, m.Check)))
	}
	for _, m := range mistakes {
		share := theme.Bad.Render(fmt.Sprintf("  ✗ %*d of %-*d  ", digits, m.Learners, digits, m.Of))
		lines = append(lines, draw.Cut(share+draw.Pad(s.checkTitle(m.Lab, m.Check), widest)+"  "+theme.Dim.Render(s.labTitle(m.Lab)), width))
	}
	return lines
}

func (s *Screen) labs(width int) []string {
	title, bar := min(48, width-30), 12
	if width < 60 {
		title, bar = width-16, 0
	}
	lines := []string{theme.Dim.Render(draw.Pad("Lab", title) + "  On it Passed")}
	for _, l := range s.now.Labs {
		line := draw.Pad(s.labTitle(l.Lab), title) + fmt.Sprintf("  %5d %6d  ", l.Here, l.Passed)
		if bar > 0 {
			line += draw.Bar(l.Passed, len(s.now.Learners), bar)
		}
		lines = append(lines, line)
	}
	return lines
}
