package tutor

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"tflab/labs/course"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/handbook"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/internal/session"
	"tflab/labs/internal/spec"
	"tflab/labs/progress"
)

// HandbookPage is one page of the learner's handbook.
type HandbookPage struct {
	Track *course.Track
	// Lab is nil for a page about the whole track.
	Lab   *course.Lab
	Title string
	// Read gives the page as Markdown that is safe to print. It runs Terraform only for what an earlier release did not record.
	Read func(context.Context) (string, error)
}

// HandbookPages lists, track by track, the labs that were passed or had a mistake, the quiz if that had one, and the runbook.
func (t *Tutor) HandbookPages() ([]HandbookPage, error) {
	record, err := t.Progress()
	if err != nil {
		return nil, err
	}
	var pages []HandbookPage
	reader := &handbookReader{Tutor: t}
	for _, track := range t.course.Tracks {
		for _, lab := range track.Labs {
			if done := record.Labs[lab.ID]; done.Status == progress.Passed || len(missed(done.Answers))+len(done.Failures)+len(done.Hints) > 0 {
				pages = append(pages, HandbookPage{track, lab, lab.Title, func(ctx context.Context) (string, error) { return reader.labPage(ctx, lab.ID, done) }})
			}
		}
		if answers := record.Quizzes[track.ID]; len(missed(answers)) > 0 {
			pages = append(pages, HandbookPage{track, nil, "Quiz questions that you got wrong", func(ctx context.Context) (string, error) {
				return reader.quizPage(ctx, track.ID, answers), ctx.Err()
			}})
		}
		if track.Reference != "" {
			pages = append(pages, HandbookPage{track, nil, "Runbook", func(context.Context) (string, error) { return handbook.Runbook(track.Reference), nil }})
		}
	}
	return pages, nil
}

// Handbook is Markdown: the pages of one lab or one track, or with no id, the whole handbook.
func (t *Tutor) Handbook(ctx context.Context, id string) (string, error) {
	record, err := t.Progress()
	if err != nil {
		return "", err
	}
	pages, err := t.HandbookPages()
	if err != nil {
		return "", err
	}
	text := "# Your handbook: " + t.course.Title + "\n\n" + t.summary(record) + "\n"
	if id != "" {
		title, _, err := t.course.Part(id)
		if err != nil {
			return "", err
		}
		text = ""
		pages = slices.DeleteFunc(pages, func(p HandbookPage) bool { return p.Track.ID != id && (p.Lab == nil || p.Lab.ID != id) })
		if len(pages) == 0 {
			return fmt.Sprintf("Your handbook has nothing on %q yet. A lab gets its page when you pass it.\n", title), nil
		}
	}
	texts := make([]string, len(pages))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2)
	for i, page := range pages {
		group.Go(func() (err error) {
			texts[i], err = page.Read(ctx)
			if i == 0 || page.Track != pages[i-1].Track {
				texts[i] = "## " + page.Track.Title + "\n\n" + texts[i]
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return "", err
	}
	return strings.TrimSpace(text+strings.Join(texts, "")) + "\n", nil
}

// recentLabs keeps the overview as short after the whole course as after a few labs.
const recentLabs = 3

// HandbookOverview is Markdown: the learner's progress, and what to remember from the passed labs that they worked on last. It needs no engine.
func (t *Tutor) HandbookOverview() (string, error) {
	record, err := t.Progress()
	if err != nil {
		return "", err
	}
	text := t.summary(record)
	passed := slices.DeleteFunc(t.course.Labs(), func(lab *course.Lab) bool { return record.Status(lab.ID) != progress.Passed })
	slices.SortStableFunc(passed, func(a, b *course.Lab) int { return record.Labs[a.ID].ActiveAt.Compare(record.Labs[b.ID].ActiveAt) })
	if len(passed) > 0 {
		text += "\n## What to remember from your latest labs\n"
	}
	for _, entry := range passed[max(0, len(passed)-recentLabs):] {
		v, err := t.versions(entry.ID)
		if err != nil {
			return "", err
		}
		lab, err := v.latest()
		if err != nil {
			return "", err
		}
		text += fmt.Sprintf("\n**%s** (`%s`)\n\n%s\n", entry.Title, entry.ID, takeaway(lab))
	}
	return text, nil
}

func takeaway(lab *spec.Lab) string { return strings.TrimSpace(cmp.Or(lab.Takeaway, lab.Summary)) }

// handbookReader gathers what the pages say.
type handbookReader struct {
	*Tutor
	noEngine atomic.Pointer[error]
}

// readyOnce is ready, but after one failed set-up it doesn't try again for each page.
func (t *handbookReader) readyOnce(ctx context.Context) (*session.Session, error) {
	if err := t.noEngine.Load(); err != nil {
		return nil, *err
	}
	s, err := t.ready(ctx)
	if err != nil && ctx.Err() == nil {
		t.noEngine.Store(&err)
	}
	return s, err
}

func (t *handbookReader) labPage(ctx context.Context, id string, done progress.Lab) (string, error) {
	v, err := t.versions(id)
	if err != nil {
		return "", err
	}
	latest, err := v.latest()
	if err != nil {
		return "", err
	}
	// A question or a check that this release has dropped may still be in the version that the learner began.
	known := []*spec.Lab{latest}
	if !v.unchanged() {
		if begun, err := v.begun(); err == nil {
			known = append(known, begun)
		}
	}
	page := handbook.Lab{Lab: v.entry, Passed: done.Status == progress.Passed, Takeaway: takeaway(latest), Failed: failures(known, done)}
	if page.Passed && !latest.QuestionsOnly {
		pass, err := t.pass(ctx, v)
		page.Work = &handbook.Work{Diffs: present.Diffs(treeOf(pass.Before), treeOf(pass.After)), Steps: pass.Steps, Lost: pass.Lost, Err: err}
	}
	unplaced := missed(done.Answers)
	for _, lab := range known {
		for _, q := range lab.Questions {
			if answer, ok := unplaced[q.ID]; ok {
				page.Missed = append(page.Missed, t.miss(ctx, lab, lab.Marked[q.ID], answer))
				delete(unplaced, q.ID)
			}
		}
	}
	page.Missed = append(page.Missed, make([]handbook.Miss, len(unplaced))...)
	return page.Markdown(), ctx.Err()
}

func (t *handbookReader) quizPage(ctx context.Context, track string, answers map[string]progress.Answer) string {
	var misses []handbook.Miss
	unplaced := missed(answers)
	for _, q := range t.course.Quizzes[track] {
		if answer, ok := unplaced[q.ID]; ok {
			misses = append(misses, t.miss(ctx, nil, q, answer))
			delete(unplaced, q.ID)
		}
	}
	return handbook.Quiz(append(misses, make([]handbook.Miss, len(unplaced))...))
}

func missed(answers map[string]progress.Answer) map[string]progress.Answer {
	wrong := maps.Clone(answers)
	maps.DeleteFunc(wrong, func(_ string, a progress.Answer) bool { return !a.Missed() })
	return wrong
}

// miss describes a wrong answer to a question of a lab, or of a quiz, for which lab is nil.
func (t *handbookReader) miss(ctx context.Context, lab *spec.Lab, q *spec.Question, answer progress.Answer) handbook.Miss {
	m := handbook.Miss{Question: q, Wrong: answer.Choice, Correct: answer.Correct}
	if answer.Right {
		m.Wrong, m.Correct = answer.Wrong, answer.Choice
	}
	if lab != nil {
		if i := slices.IndexFunc(lab.Steps, func(s course.Step) bool { return s.Widget == course.Ask && s.Args[0] == q.ID }); i >= 0 {
			m.Situation = lab.Steps[i].Before
		}
	}
	if m.Correct != "" && q.Scene == "" {
		return m
	}
	session, err := t.readyOnce(ctx)
	if err != nil {
		return m // the page says what is missing
	}
	scenes := &script.Scenes{Engine: session.Engine}
	if q.Scene != "" {
		scenes = t.scenesIn(session.Engine, lab)
		if sketch := foreseeScene(lab, q.Scene, session.Engine); sketch != nil {
			m.Scene = sketch.Beats
		}
	}
	if m.Correct == "" {
		m.Correct, _, _ = scenes.RightChoice(ctx, q)
		if q.Scene != "" && m.Correct != "" {
			t.keepCorrect(lab.ID, q.ID, m.Correct)
		}
	}
	if m.Wrong == m.Correct {
		m.Wrong = "" // it was marked on an engine that behaves differently
	}
	return m
}

// keepCorrect saves the next reading a run of the scene. That is all that a failed write costs.
func (t *Tutor) keepCorrect(id, question, choice string) {
	_ = t.update(func(record *progress.Record) {
		if answer, ok := record.Labs[id].Answers[question]; ok {
			answer.Correct = choice
			record.Labs[id].Answers[question] = answer
		}
	})
}

// failures lists the checks that were failed. A hint is given only for such a check, and is all that earlier releases recorded.
func failures(known []*spec.Lab, done progress.Lab) []handbook.Failure {
	var all []handbook.Failure
	listed := map[string]bool{}
	for _, lab := range known {
		for _, c := range lab.Checks {
			detail, failed := done.Failures[c.ID]
			seen := min(done.Hints[c.ID], len(c.Hints))
			if listed[c.ID] || !failed && seen <= 0 {
				continue
			}
			failure := handbook.Failure{Title: lab.CheckTitles[c.ID], Detail: detail}
			if seen > 0 {
				failure.Hint = c.Hints[seen-1]
			}
			all, listed[c.ID] = append(all, failure), true
		}
	}
	return all
}

func treeOf(texts map[string]string) filetree.Tree {
	tree := filetree.Tree{}
	for name, text := range texts {
		tree[name] = filetree.Text(text)
	}
	return tree
}
