package board

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/dustin/go-humanize/english"

	"tflab/internal/classroom"
	"tflab/labs/class"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

var (
	keyReply   = ui.Key("reply", "r")
	keyProject = ui.Key("show the room", "w")
	keyLower   = ui.Key("lower hand", "l")
)

// learnerPage is one learner: where they are, what they ask, and the work that they share.
type learnerPage struct {
	board *Screen
	id    string
	// work is what the learner shared with the request that has this stamp.
	work    *classroom.Work
	request int64
	scroll  ui.Scroll
}

func (p *learnerPage) learner() class.Learner {
	all := p.board.now.Learners
	if i := slices.IndexFunc(all, func(l class.Learner) bool { return l.ID == p.id }); i >= 0 {
		return all[i]
	}
	return class.Learner{Name: "Learner"} // the host has started a new class
}

func (p *learnerPage) Init() ui.Request { return nil }

func (p *learnerPage) Update(msg tea.Msg) ui.Request {
	l := p.learner()
	switch {
	case p.scroll.Update(msg):
	case ui.Pressed(msg, ui.Back, ui.Enter):
		return ui.Pop
	case ui.Pressed(msg, keyLower) && l.Hand:
		return p.board.closeAfter(classroom.Instruction{Verb: classroom.LowerHand, Learner: l.ID})
	case ui.Pressed(msg, keyReply):
		return p.writeReply()
	case ui.Pressed(msg, keyProject) && l.Shared && p.board.now.Projected == l.ID:
		return p.board.do(classroom.Instruction{Verb: classroom.Project})
	case ui.Pressed(msg, keyProject) && l.Shared:
		return p.board.do(classroom.Instruction{Verb: classroom.Project, Learner: l.ID})
	}
	return nil
}

// writeReply keeps the page in view, so that the instructor can quote from it.
func (p *learnerPage) writeReply() ui.Request {
	reply := &prompt{title: "Reply to " + p.board.name(p.learner()), verb: "send to this learner only", above: p.Body, submit: p.replyWith}
	return reply.open()
}

func (p *learnerPage) replyWith(text string) ui.Request {
	// An answered hand moves down the table. The cursor goes with it, so that lowering it next can't drop someone else's.
	if p.learner().Hand {
		p.board.table.follow = p.id
	}
	return p.board.closeAfter(classroom.Instruction{Verb: classroom.Reply, Learner: p.id, Text: text})
}

func (p *learnerPage) Body(width, height int) []string {
	return p.scroll.Window(p.lines(width), height)
}

func (p *learnerPage) lines(width int) []string {
	s, l := p.board, p.learner()
	if l.ID == "" {
		return draw.Wrap("The host has started a new class, and this learner is not in it.", width)
	}
	lines := draw.Wrap(fmt.Sprintf("%s, number %d: %s. Labs passed: %d of %d. Last heard from %s ago.",
		theme.Bold.Render(s.name(l)), l.Seat, status(l), l.Passed, len(s.now.Labs), clock(l.Quiet)), width)
	if l.Lab != "" {
		lines = append(lines, draw.Wrap(fmt.Sprintf("%s: %s, %s, %s", theme.Bold.Render(s.labTitle(l.Lab)),
			clock(l.OnLab), english.Plural(l.Attempts, "attempt", ""), english.Plural(l.Hints, "hint", "")), width)...)
	}
	if len(l.Lacks) > 0 {
		var titles []string
		for _, lab := range l.Lacks {
			titles = append(titles, s.labTitle(lab))
		}
		lines = append(lines, draw.Wrap(theme.Warn.Render("Their tflab lacks: "+strings.Join(titles, "; ")), width)...)
	}
	lines = draw.Stack(lines, p.exchange(l, width))
	if work := p.shownWork(l); work != nil && work.Lab != l.Lab {
		return draw.Stack(lines, append(draw.Wrap("Their work on "+theme.Bold.Render(s.workTitle(work, true)), width), draw.Work(work, width, false)...))
	} else if work != nil {
		return draw.Stack(lines, draw.Work(work, width, false))
	}
	var failing []string
	for _, check := range l.Failing {
		failing = append(failing, draw.Hang(theme.Bad.Render("✗ "), s.checkTitle(l.Lab, check), width)...)
	}
	return draw.Stack(lines, failing)
}

// exchange is the learner's question and the instructor's reply.
func (p *learnerPage) exchange(l class.Learner, width int) (lines []string) {
	if p.board.namesHidden() && l.Request != 0 {
		return draw.Wrap(theme.Dim.Render("What their hand carries is hidden, like the names. `"+p.board.privateBoard()+"` shows it on your own screen."), width)
	}
	if l.Question != "" {
		lines = draw.Hang(theme.Title.Render("They ask: "), l.Question, width)
	}
	if l.Reply != "" && !p.board.namesHidden() {
		lines = append(lines, draw.Hang(theme.Dim.Render("You replied: "), l.Reply, width)...)
	}
	return lines
}

func (p *learnerPage) shownWork(l class.Learner) *classroom.Work {
	if !l.Shared || p.board.namesHidden() {
		p.work, p.request = nil, 0
	} else if p.request != l.Request {
		p.work, p.request = p.board.Host.Work(l.ID), l.Request
	}
	return p.work
}

func (p *learnerPage) Chrome() ui.Chrome {
	l := p.learner()
	chrome := ui.Chrome{Path: []string{"Class", p.board.name(l)}, Corner: p.board.headcount(), Keys: []key.Binding{keyReply}}
	if l.Shared && p.board.now.Projected == l.ID {
		chrome.Status = theme.Warn.Render("This work is on the projected board, without the name or the question.")
		chrome.Keys = append(chrome.Keys, ui.Relabel(keyProject, "stop showing"))
	} else if l.Shared {
		chrome.Keys = append(chrome.Keys, keyProject)
	}
	if p.board.now.Stopped {
		chrome.Status = theme.Warn.Render("The host has stopped.")
	}
	if l.Hand {
		chrome.Keys = append(chrome.Keys, keyLower)
	}
	chrome.Keys = append(append(chrome.Keys, ui.Back), p.scroll.Keys()...)
	return chrome
}
