package learner

import (
	"cmp"
	"context"
	"fmt"
	"unicode/utf8"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/wire"
	"tflab/labs/internal/safetext"
)

func (m *Member) SetHand(ctx context.Context, up bool) error {
	if up {
		return m.AskForHelp(ctx, "", nil)
	}
	_, err := m.refresh(func(s *membership) error {
		s.Report.Hand, s.Report.Help = 0, wire.Help{}
		return nil
	})
	return err
}

func (m *Member) AskForHelp(ctx context.Context, question string, work *classroom.Work) error {
	question = safetext.Line(question)
	if n := utf8.RuneCountInString(question); n > wire.MaxNote {
		return fmt.Errorf("the question has %d characters, and the limit is %d: make it shorter, and share your work instead of pasting it", n, wire.MaxNote)
	}
	if s, err := m.Status(); err == nil && s.Hand {
		// Only the host knows if that hand was lowered. Without an answer, it is still up.
		_ = m.SyncBriefly(ctx)
	}
	_, err := m.refresh(func(s *membership) error {
		r, stamp := &s.Report, wire.NextStamp(s.Report.Seq)
		if !s.handUp() {
			r.Hand, r.Help = stamp, wire.Help{}
		}
		if question != "" || work != nil {
			r.Help = wire.Help{Stamp: stamp, Question: cmp.Or(question, r.Help.Question), Work: cmp.Or(work, r.Help.Work)}
		}
		return nil
	})
	return err
}
