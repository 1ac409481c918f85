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
	status  class.Status
}

var (
	handKey    = ui.Key("raise your hand", "!")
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
		b.status.Hand = up
		b.change(func(ctx context.Context) error { return b.member.SetHand(ctx, up) })
	case ui.Pressed(msg, dismissKey):
		b.dismissed[room.Note.Stamp], b.dismissed[room.Pointer.Stamp], b.dismissed[room.Poll.Stamp] = true, true, true
	case ui.Pressed(msg, followKey):
		if q, known := room.Poll.Find(b.env.Tutor); known && (b.polling() || room.Pointer.Text == "") {
			b.dismissed[room.Poll.Stamp] = true
			return ui.Push(newPoll(q, func(choice string) { b.change(func(context.Context) error { return b.member.Vote(room.Poll, choice) }) }))
		}
		b.dismissed[room.Pointer.Stamp] = true
		return b.env.Open(room.Pointer.Text)
	}
	if now, ok := msg.(heard); ok {
		b.heard, b.env.Today = now, now.status.Room.Labs
	}
	return nil
}

func (b *bar) polling() bool {
	poll := b.status.Room.Poll
	return poll.Stamp != 0 && b.status.Vote == "" && !b.dismissed[poll.Stamp]
}

func (b *bar) Body(width, height int) []string {
	var lines []string
	say := func(text, keys string) {
		lines = append(lines, draw.Hang(theme.Warn.Bold(true).Render("Class: "), text+theme.Dim.Render("  "+keys), width)...)
	}
	if b.trouble != "" {
		say("Your progress isn't getting through, since "+b.trouble+".", "")
	}
	if !b.joined {
		return lines
	}
	room := b.status.Room
	if b.polling() {
		say("There is a question for the room.", "@ answers, x hides")
	} else if lab, err := b.env.Tutor.Course().Lab(room.Pointer.Text); err == nil && !b.dismissed[room.Pointer.Stamp] && lab.ID != b.env.Current {
		say("Everyone to "+theme.Bold.Render(lab.Title)+".", "@ goes there, x hides")
	}
	if room.Note.Text != "" && !b.dismissed[room.Note.Stamp] {
		say(room.Note.Text, "x hides")
	}
	if b.status.Hand && b.away {
		say("Your hand is up, but the host can't be reached: wave.", "! lowers it")
	} else if b.status.Hand {
		say("Your hand is up.", "! lowers it")
	}
	return lines[:min(len(lines), height)]
}

func (b *bar) Chrome() ui.Chrome {
	if !b.joined {
		return ui.Chrome{}
	}
	keys := []key.Binding{handKey, dismissKey}
	if b.status.Hand {
		keys[0] = ui.Relabel(handKey, "lower your hand")
	}
	if room := b.status.Room; room.Pointer.Text != "" || room.Poll.Stamp != 0 {
		keys = append(keys, followKey)
	}
	return ui.Chrome{Keys: keys}
}
