package tutor

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/grade"
	"tflab/labs/internal/present"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/store"
	"tflab/labs/internal/watch"
	"tflab/labs/outcome"
	"tflab/labs/progress"
)

// CheckOptions shape a grade.
type CheckOptions struct {
	// OnSave marks a grade that the learner didn't ask for. It applies nothing, even in a copy, and is no attempt.
	OnSave bool
	// Partial, if set, gets the verdict each time more of it is known.
	Partial func(*outcome.Verdict)
}

// Check grades a lab's workspace, and changes nothing in it. An error means that it could not be graded.
func (t *Tutor) Check(ctx context.Context, id string, opts CheckOptions) (*outcome.Verdict, error) {
	open, err := t.open(ctx, id)
	if err != nil {
		return nil, err
	}
	v, graded, err := open.grade(ctx, opts)
	if err != nil {
		return nil, err
	}
	if t.isDrill(id) && slices.ContainsFunc(v.With(outcome.Fail), func(c outcome.Check) bool { return c.GoBackTo != 0 }) {
		if err := t.touchDrill(id, func(drill *progress.Drill) { drill.Harmed = true }); err != nil {
			return nil, err
		}
	}
	if v.Passed && open.entry.Track != "" {
		if err := open.keepPass(graded, open.Journal()); err != nil {
			t.notify("Your passing code could not be kept for your handbook: " + safetext.Text(err.Error()))
		}
	}
	mistakes := open.mistakes(v, graded, opts)
	return v, t.touch(id, func(lab *progress.Lab) {
		recordFailures(lab, mistakes)
		if lab.Status != progress.Passed && (!opts.OnSave || v.Passed) {
			lab.Attempts++
		}
		if v.Passed {
			lab.Status = progress.Passed
		}
		if now, err := open.Read(); err != nil || len(now.Changed(graded)) > 0 {
			return // a grade of the newer files may have ended first
		}
		lab.Failing = nil
		for _, c := range v.With(outcome.Fail) {
			lab.Failing = append(lab.Failing, c.ID)
		}
	})
}

// grade gives a verdict, and the files that it is about.
func (open *openLab) grade(ctx context.Context, opts CheckOptions) (*outcome.Verdict, filetree.Tree, error) {
	request, err := open.request(ctx)
	if err != nil {
		return nil, nil, err
	}
	request.OnSave = opts.OnSave
	if opts.Partial != nil {
		request.Partial = func(v *grade.Verdict) { opts.Partial(present.Verdict(v)) }
	}
	v, err := open.verdict(ctx, request)
	return v, request.Files, err
}

// verdict is the kept one, if nothing that it depends on has changed.
func (open *openLab) verdict(ctx context.Context, request grade.Request) (_ *outcome.Verdict, err error) {
	key := open.key(request)
	var kept keptVerdict
	if store.Read(open.verdictFile(), verdictVersion, &kept) == nil && kept.Key == key && kept.Verdict != nil && (request.OnSave || !kept.Verdict.Deferred) {
		return kept.Verdict, nil
	}
	if request.Stage, err = open.stage(); err != nil {
		return nil, err
	}
	ctx, stop, err := grade.WithLimit(ctx, request.Stage, open.t.deadline)
	if err != nil {
		return nil, err
	}
	defer stop()
	if open.t.opts.KeepProviders {
		request.Pool = &open.session.Pool
	}
	findings, err := grade.Gather(ctx, request)
	if err != nil {
		return nil, err
	}
	v := present.Verdict(grade.Judge(request.Lab, findings))
	if grade.SelfContained(request.Files) {
		// Losing a kept verdict costs one grade, so this write is neither synced nor checked.
		data, _ := json.Marshal(keptVerdict{verdictVersion, key, v})
		_ = os.WriteFile(open.verdictFile(), data, 0o600)
	}
	return v, nil
}

// request reads the workspace. It has no stage yet, since a kept verdict needs none.
func (open *openLab) request(ctx context.Context) (grade.Request, error) {
	answers, err := open.marks()
	if err != nil {
		return grade.Request{}, err
	}
	request := grade.Request{Dir: open.Dir, Uninitialised: open.Uninitialised(), Journal: open.Journal(), Answers: answers}
	if request.Files, err = open.ReadSettled(ctx); err == nil && grade.PlansInPlace(request.Files) {
		err = open.Link(open.session.Engine) // it writes only after a move of the home, or a change of engine
	}
	return request, err
}

// marks tells, for each answered question, whether the last answer was right.
func (open *openLab) marks() (map[string]bool, error) {
	record, err := open.t.Progress()
	if err != nil {
		return nil, err
	}
	marks := map[string]bool{}
	for id, answer := range record.Of(open.entry.ID).Answers {
		marks[id] = answer.Right
	}
	return marks, nil
}

const verdictVersion = 1

type keptVerdict struct {
	Version int              `json:"version"`
	Key     string           `json:"key"`
	Verdict *outcome.Verdict `json:"verdict"`
}

func (open *openLab) verdictFile() string { return filepath.Join(open.Records, "verdict.json") }

// key covers all that a verdict depends on: the files, the journal, the answers, the baseline,
// both versions of the lab, the engine, and tflab itself.
func (open *openLab) key(r grade.Request) string {
	e := open.session.Engine
	inputs := fmt.Appendln(nil, r.Files.Digest(), r.Journal, r.Uninitialised, r.Answers, open.origin, open.digest, e, e.Path, e.Providers, thisBuild())
	return fmt.Sprintf("%x", sha256.Sum256(inputs))
}

var thisBuild = sync.OnceValue(func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Sprint("process ", os.Getpid())
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
})

// Watch signals after each change to a started lab's workspace, until ctx ends.
func (t *Tutor) Watch(ctx context.Context, id string) <-chan struct{} {
	return watch.Dir(ctx, t.workspace(id).Dir)
}
