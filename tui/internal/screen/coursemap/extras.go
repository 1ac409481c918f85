package coursemap

import (
	"tflab/tui/internal/draw"
	"tflab/tui/internal/screen/practice"
	"tflab/tui/internal/screen/reference"
	"tflab/tui/internal/screen/starter"
	"tflab/tui/internal/screen/welcome"
	"tflab/tui/internal/ui"
)

// extra is a row that is neither a lab nor a quiz. With a row for each, arrows and Enter reach what has a letter.
type extra struct {
	mark, title, summary string
	open                 func() ui.Request
	// note, if set, stands at the right of the row.
	note func() string
	// preview, if set, fills the side of a wide window in the summary's place.
	preview func(width, height int) []string
}

func (s *screen) openPractice() ui.Request { return ui.Push(practice.NewMenu(s.env)) }

func (s *screen) extras() []*extra {
	c := s.env.Tutor.Course()
	extras := []*extra{{
		mark: "h", title: "Your handbook", summary: "What to remember from each lab, your own passing code, what you got wrong, and the runbooks.",
		open: s.openHandbook, preview: func(width, _ int) []string { return draw.Markdown(s.record.Summary(c), width) },
	}}
	if len(c.Topics) > 0 {
		extras = append(extras, &extra{
			mark: "p", title: "Practice", summary: "Short drills on what you have met, which come back until they stick. The placement test is there too.",
			open: s.openPractice, note: func() string { return s.due },
		})
	}
	if sandbox := c.Sandbox(); sandbox != nil {
		open := func() ui.Request { return s.env.Open(sandbox.ID) }
		extras = append(extras, &extra{
			mark: "s", title: sandbox.Title, summary: sandbox.Summary,
			open:    open,
			preview: func(width, height int) []string { return s.env.Preview(sandbox, width, height) },
		}, &extra{
			mark: " ", title: "Sandbox, from a lab's starter", summary: "Try an idea on the code and state that a lab begins with. That lab is not affected.",
			open: func() ui.Request { return ui.Push(starter.New(s.env, open)) },
		})
	}
	return append(extras, &extra{
		mark: " ", title: "Review your own code", summary: "Check a folder of your Terraform code for the mistakes that the course teaches. Each finding leads to its lab.",
		open: func() ui.Request { return ui.Push(s.env.Review) },
	}, &extra{
		mark: "/", title: "Reference", summary: "Search the whole course, or paste an error. It also has a page for each track, the symptoms and the glossary.",
		open: func() ui.Request { return ui.Push(reference.New(s.env)) },
	}, &extra{
		mark: "w", title: "Welcome", summary: "What tflab is, how a lab works, and where to start for your goal.",
		open: func() ui.Request { return ui.Push(welcome.New(s.env)) },
	})
}

func (s *screen) openHandbook() ui.Request { return ui.Open(s.env.Handbook()) }
