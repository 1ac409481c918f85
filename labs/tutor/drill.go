package tutor

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tflab/internal/suggest"
	"tflab/labs/course"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/schedule"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/labs/progress"
)

// keptDrills is how many finished drills keep their workspaces.
const keptDrills = 20

// Entry finds what an id names that has a workspace: a lab, the sandbox or a drill.
func (t *Tutor) Entry(id string) (*course.Lab, error) {
	if !t.isDrill(id) {
		return t.course.Workspace(id)
	}
	v, err := t.drillVersion(id)
	if err != nil {
		return nil, err
	}
	return v.entry, nil
}

func (t *Tutor) isDrill(id string) bool {
	_, err := t.course.Lab(id)
	return err != nil && strings.HasPrefix(id, spec.DrillPrefix) && t.course.Track(id) == nil
}

// drillVersion is the one version that a drill has: the files that its workspace began with, or else its template's.
func (t *Tutor) drillVersion(id string) (*labVersions, error) {
	drill, described, err := t.findDrill(id)
	if err != nil {
		return nil, err
	}
	w := t.workspace(id)
	v := &labVersions{t: t, origin: w.Origin()}
	key := id + " " + v.origin.LabDigest
	v.files, err = t.drillFiles.Get(context.Background(), key, func(context.Context) (filetree.Tree, error) {
		if stored, err := w.Lab(v.origin); v.origin.ID != "" && err == nil {
			return stored, nil
		}
		if drill.Template == nil {
			return nil, fmt.Errorf("the course no longer has the template of %s. `%s` gives a new drill", id, suggest.Tflab("practice"))
		}
		return drill.Files()
	})
	v.entry, v.digest = spec.DrillEntry(id, described, v.files), cmp.Or(v.origin.LabDigest, labDigest(v.files))
	return v, err
}

// findDrill knows the drills that were given, and those that this tutor has chosen to give. The template is nil if it has gone.
func (t *Tutor) findDrill(id string) (spec.Drill, course.Drill, error) {
	if chosen, ok := t.chosen.Load(id); ok {
		return chosen.(spec.Drill), chosen.(spec.Drill).Described(), nil
	}
	record, err := t.Progress()
	if err != nil {
		return spec.Drill{}, course.Drill{}, err
	}
	given, ok := record.Drills[id]
	if !ok {
		return spec.Drill{}, course.Drill{}, fmt.Errorf("there is no drill %q. Only the last %d finished drills are kept. `%s` gives a new one",
			id, keptDrills, suggest.Tflab("practice"))
	}
	drill, described := spec.Drill{Seed: given.Seed}, course.Drill{Kind: given.Kind}
	templates, _ := t.templates() // a drill that has a workspace needs none
	if i := slices.IndexFunc(templates, func(t *spec.Template) bool { return t.ID == given.Template }); i >= 0 {
		drill.Template = templates[i]
	}
	if described.Topic, err = t.course.Topic(given.Topic); err != nil {
		described.Topic = &course.Topic{ID: given.Topic, Title: given.Topic}
	}
	return drill, described, nil
}

// PrepareDrill does a drill's slow work, and stores nothing, so that it is ready if the learner comes to it.
func (t *Tutor) PrepareDrill(ctx context.Context, id string) error {
	lab, err := t.taught(id)
	if err != nil {
		return err
	}
	if _, err := t.scratchStage(ctx, lab); err != nil || lab.Drill.Kind != course.ReadDrill {
		return err
	}
	_, err = t.DrillPlan(ctx, id)
	return err
}

// DrillPlan is the real plan of a read drill's diff.
func (t *Tutor) DrillPlan(ctx context.Context, id string) (*outcome.Playback, error) {
	return t.Scene(ctx, id, spec.PlanScene)
}

// touchDrill is touch for a drill, which is recorded when it is first touched. Its first result counts for its topic.
func (t *Tutor) touchDrill(id string, change func(*progress.Drill)) error {
	lab, err := t.taught(id)
	if err != nil {
		return err
	}
	from, described, err := t.findDrill(id)
	if err != nil {
		return err
	}
	return t.update(func(record *progress.Record) {
		drill, given := record.Drills[id]
		if !given && from.Template != nil {
			drill = newDrill(record, from, len(lab.Questions))
		}
		drill.ActiveAt, drill.Status = t.now(), cmp.Or(drill.Status, progress.Started)
		change(&drill)
		if result := schedule.ResultOf(drill); drill.Result == "" && result != "" {
			drill.Result = result
			schedule.Note(record, described.Topic, result == progress.Unaided, t.now())
		}
		if record.Drills == nil {
			record.Drills = map[string]progress.Drill{}
		}
		record.Drills[id], record.InDrill, record.InSandbox = drill, id, false
	})
}

func newDrill(record *progress.Record, from spec.Drill, questions int) progress.Drill {
	drill := progress.Drill{Template: from.Template.ID, Seed: from.Seed, Case: from.Case().ID, Kind: from.Kind, Topic: from.Topic.ID, Questions: questions}
	if lab := from.Case().TaughtBy; lab != nil {
		drill.TaughtBy = lab.ID
	}
	for _, other := range record.Drills {
		drill.Number = max(drill.Number, other.Number)
	}
	drill.Number++
	return drill
}

// ReviewDrill records that the learner has seen a read drill's answers, which finishes it.
func (t *Tutor) ReviewDrill(id string) error {
	return t.touchDrill(id, func(drill *progress.Drill) { drill.Reviewed = true })
}

// latestDrills lists the ids of the recorded drills, the latest first.
func latestDrills(record *progress.Record) []string {
	return slices.SortedFunc(maps.Keys(record.Drills), func(a, b string) int { return record.Drills[b].Number - record.Drills[a].Number })
}

// clearOldDrills deletes the finished drills beyond keptDrills. Each folder goes before its record, so a kill leaves nothing unlisted.
func (t *Tutor) clearOldDrills(ctx context.Context, record *progress.Record) error {
	finished := slices.DeleteFunc(latestDrills(record), func(id string) bool { return !record.Drills[id].Finished() || !t.isDrill(id) })
	old := slices.DeleteFunc(finished[min(len(finished), keptDrills):], func(id string) bool {
		return id == record.InDrill || !spec.IsID(id) || t.workspace(id).Delete(ctx) != nil // one that is in use goes next time
	})
	if len(old) == 0 {
		return nil
	}
	return t.update(func(record *progress.Record) {
		maps.DeleteFunc(record.Drills, func(id string, _ progress.Drill) bool { return slices.Contains(old, id) })
	})
}
