package host

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/wire"
	"tflab/labs/internal/store"
)

// Do carries out one of the instructor's actions.
func (h *Host) Do(in classroom.Instruction) error {
	switch in.Verb {
	case classroom.Reply:
		return h.reply(in.Learner, in.Text)
	case classroom.LowerHand:
		return h.lowerHand(in.Learner)
	case classroom.Project:
		return h.project(in.Learner)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	next := h.settings
	if err := h.change(&next, in); err != nil {
		return err
	}
	if err := store.Write(h.folder.settingsPath(), next); err != nil {
		return err
	}
	h.settings = next
	if in.Verb == classroom.Ask || in.Verb == classroom.AskOwn || in.Verb == classroom.CountDown && in.Owner == "" {
		return h.project("") // the question or the break takes the projector
	}
	return nil
}

func (h *Host) change(s *settings, in classroom.Instruction) error {
	room := &s.Room
	if in.Verb != classroom.Ask && in.Owner != "" && !slices.Contains(s.AllLabs, in.Owner) {
		return fmt.Errorf("the course has no lab %q", in.Owner)
	}
	// Learners tell one message from another by its stamp, whatever its kind.
	h.lastStamp = wire.NextStamp(max(h.lastStamp, room.Note.Stamp, room.Pointer.Stamp, room.Poll.Stamp, room.Countdown.Stamp, room.Drill.Stamp))
	stamp := h.lastStamp
	switch in.Verb {
	case classroom.SendNote:
		room.Note = wire.Notice{Stamp: stamp, Text: wire.CleanLine(in.Text, wire.MaxNote)}
	case classroom.PointTo:
		room.Pointer = wire.Notice{Stamp: stamp, Text: in.Owner}
	case classroom.Ask:
		h.closeVotes(s)
		room.Poll, room.Own = wire.Poll{Stamp: stamp, QuestionRef: wire.QuestionRef{Owner: in.Owner, Question: in.Question}}, classroom.OwnQuestion{}
	case classroom.AskOwn:
		own := wire.CleanQuestion(classroom.OwnQuestion{Prompt: in.Text, Choices: in.Choices})
		if own.Prompt == "" {
			return errors.New("a poll needs a question and at least two choices")
		}
		h.closeVotes(s)
		room.Poll, room.Own = wire.Poll{Stamp: stamp}, own
	case classroom.FreezeTally:
		h.closeVotes(s)
	case classroom.EndPoll:
		h.closeVotes(s)
		room.Poll, room.Own = wire.Poll{}, classroom.OwnQuestion{}
	case classroom.CountDown:
		if in.Length <= 0 || in.Length > classroom.MaxCountdown {
			return fmt.Errorf("a countdown takes from 1 to %.0f minutes", classroom.MaxCountdown.Minutes())
		}
		room.Countdown = classroom.Countdown{Stamp: stamp, Lab: in.Owner, Ends: time.Now().Add(in.Length).UTC()}
		if in.Owner != "" && in.Owner != room.Pointer.Text {
			room.Pointer = wire.Notice{Stamp: stamp, Text: in.Owner}
		}
	case classroom.StopCountdown:
		room.Countdown = classroom.Countdown{}
	case classroom.GiveDrill:
		const seeds = 9000 // four digits, which are easy to read out
		room.Drill = classroom.Drill{Stamp: stamp, Topic: in.Topic, Seed: 1000 + rand.Int64N(seeds), Given: time.Now().UTC()}
	case classroom.EndDrill:
		room.Drill = classroom.Drill{}
	case classroom.HideNames, classroom.ShowNames:
		s.NamesHidden = in.Verb == classroom.HideNames
	default:
		return errors.New("the host does not know that action: run the board with the same tflab as the host")
	}
	return nil
}
