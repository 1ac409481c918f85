// Package classbar is the learner's side of a class in the TUI: a few lines above whatever screen is open.
package classbar

import (
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/class"
	"tflab/labs/course"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/env"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

const interval = 2 * time.Second

type bar struct {
	env    *env.Env
	member *class.Member
	heard
	// question is the room's, if this tflab has it. Finding it reads a lesson, which is too slow for each frame.
	question *course.Question
	// dismissed holds the stamps of what the learner has put away.
	dismissed map[int64]bool
	syncing   ui.Job
	changes   chan func(context.Context) error
}

// heard is how things stood after the last exchange with the host.
type heard struct {
	joined, away bool
	// trouble is why the host won't take reports, if it is there and won't.
	trouble string
	// timeLeft is a sentence on the countdown, if there is one.
	timeLeft string
	status   class.Status
}

var (
	handKey    = ui.Key("raise your hand", "!")
	helpKey    = ui.Key("ask the instructor", "#")
	followKey  = ui.Key("follow the instructor", "@")
	dismissKey = ui.Key("put the class's news away", "x")
)

// New makes the bar, which shows nothing until the learner is in a class. member may be nil.
func New(e *env.Env, member *class.Member) ui.Screen {
	return &bar{env: e, member: member, dismissed: map[int64]bool{}, changes: make(chan func(context.Context) error, 16)}
}

func (b *bar) Init() ui.Request {
	if b.member == nil {
		return nil
	}
	return b.syncing.Start(b, "", b.follow)
}

// follow reports progress and hears the room. No screen ever waits for it.
func (b *bar) follow(ctx context.Context, send func(tea.Msg)) tea.Msg {
	var last heard
	var syncErr error
	tell := func() {
		status, err := b.member.Status()
		status.Pending = false
		now := heard{joined: err == nil, away: errors.Is(syncErr, class.ErrUnreachable), status: status}
		if syncErr != nil && !now.away && !errors.Is(syncErr, class.ErrNotJoined) && ctx.Err() == nil {
			now.trouble = syncErr.Error()
		}
		if countdown := status.Room.Countdown; countdown.Showing(time.Now()) {
			now.timeLeft = countdown.Sentence(time.Now())
		}
		if !reflect.DeepEqual(now, last) {
			last = now
			send(now)
		}
	}
	for {
		tell()
		syncErr = b.member.Sync(ctx)
		tell()
		select {
		case <-ctx.Done():
			return nil
		case change := <-b.changes:
			send(ui.Fail(change(ctx)))
		case <-time.After(interval):
		}
	}
}

func (b *bar) change(f func(context.Context) error) {
	select {
	case b.changes <- f:
	default: // keys are being hammered while the host is silent
	}
}

func (b *bar) Update(msg tea.Msg) ui.Request {
	room := b.status.Room
	switch {
	case ui.Pressed(msg, handKey):
		up := !b.status.Hand
		b.status.Hand, b.status.Question, b.status.Shared = up, "", false
		b.change(func(ctx context.Context) error { return b.member.SetHand(ctx, up) })
	case ui.Pressed(msg, helpKey):
		return ui.Push(newHelp(b))
	case ui.Pressed(msg, dismissKey):
		for _, stamp := range []int64{room.Note.Stamp, room.Reply.Stamp, room.Pointer.Stamp, room.Poll.Stamp, room.Drill.Stamp, b.countdownStamp()} {
			b.dismissed[stamp] = true
		}
	case ui.Pressed(msg, followKey):
		if inv, ok := b.invitation(); ok {
			b.dismissed[inv.stamp] = true
			return inv.accept()
		}
	}
	if now, ok := msg.(heard); ok {
		b.heard, b.env.Today = now, now.status.Room.Labs
		b.findQuestion()
	}
	return nil
}

func (b *bar) findQuestion() {
	b.question = nil
	if room := b.status.Room; room.Poll.Stamp != 0 {
		if q, known := room.Question(b.env.Tutor); known {
			b.question = &q
		}
	}
}

// countdownStamp changes when the time is up, so that a learner who hid the countdown is still told.
func (b *bar) countdownStamp() int64 {
	countdown := b.status.Room.Countdown
	if time.Now().Before(countdown.Ends) {
		return countdown.Stamp
	}
	return -countdown.Stamp
}

// Body puts the most personal news first, since a small window has room for only a few lines.
func (b *bar) Body(width, height int) []string {
	var lines []string
	say := func(label, text, keys string) {
		lines = append(lines, draw.Hang(theme.Warn.Bold(true).Render(label+": "), text+theme.Dim.Render("  "+keys), width)...)
	}
	if b.trouble != "" {
		say("Class", "Your progress isn't getting through, since "+b.trouble+".", "")
	}
	if !b.joined {
		return lines
	}
	room := b.status.Room
	if room.Reply.Text != "" && !b.dismissed[room.Reply.Stamp] {
		say("Only to you", room.Reply.Text, "x hides")
	}
	if inv, ok := b.invitation(); ok && inv.waiting {
		say("Class", inv.text, inv.keys)
	}
	if room.Note.Text != "" && !b.dismissed[room.Note.Stamp] {
		say("Class", room.Note.Text, "x hides")
	}
	if b.timeLeft != "" && !b.dismissed[b.countdownStamp()] {
		say("Class", b.timeLeft, "x hides")
	}
	switch {
	case !b.status.Hand:
	case b.away:
		say("Class", "Your hand is up, but the host can't be reached: wave.", "! lowers it")
	case b.status.Question == "" && !b.status.Shared && !b.status.HostOutdated:
		say("Class", b.status.AboutHand(), "# adds a question or your work, ! lowers it")
	default:
		say("Class", b.status.AboutHand(), "! lowers it")
	}
	return lines[:min(len(lines), height)]
}

func (b *bar) Chrome() ui.Chrome {
	if !b.joined {
		return ui.Chrome{}
	}
	keys := []key.Binding{handKey, helpKey, dismissKey}
	if b.status.Hand {
		keys[0] = ui.Relabel(handKey, "lower your hand")
	}
	if _, ok := b.invitation(); ok {
		keys = append(keys, followKey)
	}
	return ui.Chrome{Keys: keys}
}
