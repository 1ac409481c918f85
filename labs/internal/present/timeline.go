package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/internal/address"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/safetext"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// Timeline lays out an apply's events. Each of lanes is "ADDRESS" or "ADDRESS ATTRIBUTE".
func Timeline(run *facts.Run, lanes []string) *outcome.Timeline {
	rows := pickRows(run, lanes)
	// Events outside the lanes would only add moments in which nothing is seen to happen.
	events := slices.DeleteFunc(slices.Clone(run.Events), func(e engine.Event) bool {
		return !slices.ContainsFunc(rows, func(r row) bool { return r.address == e.Address })
	})
	t := &outcome.Timeline{}
	for _, e := range events {
		t.Events = append(t.Events, outcome.Event{Address: safetext.Line(e.Address), Action: string(e.Action), Phase: string(e.Phase)})
		t.Took = e.At.Sub(events[0].At)
	}
	for _, r := range rows {
		t.Lanes = append(t.Lanes, lane(run, events, r.address, r.attribute))
	}
	t.Ending, t.Troubled = ending(run, t)
	return t
}

// HasLane reports whether the state, before or after a run, has what a lane names.
func HasLane(run *facts.Run, lane string) bool {
	return slices.ContainsFunc(pickRows(run, []string{lane}), func(r row) bool {
		was, _ := run.Before.State.Find(r.address)
		now, _ := run.After.State.Find(r.address)
		return r.attribute == "" || was.Attributes.Get(r.attribute) != nil || now.Attributes.Get(r.attribute) != nil
	})
}

type row struct{ address, attribute string }

func pickRows(run *facts.Run, lanes []string) []row {
	var rows []row
	if len(lanes) == 0 {
		for _, c := range run.Changes {
			rows = append(rows, row{address: c.Address})
		}
		return slices.Compact(rows)
	}
	var all []string
	for _, o := range slices.Concat(run.Before.State.Objects, run.After.State.Objects) {
		all = append(all, o.Address)
	}
	slices.Sort(all)
	all = slices.Compact(all)
	for _, wanted := range lanes {
		scope, attribute := wanted, ""
		if i := strings.LastIndex(wanted, " "); i > strings.LastIndex(wanted, "]") {
			scope, attribute = wanted[:i], wanted[i+1:]
		}
		for _, object := range all {
			if address.Of(scope).Covers(address.Of(object)) {
				rows = append(rows, row{object, attribute})
			}
		}
	}
	return rows
}

func lane(run *facts.Run, events []engine.Event, address, attribute string) outcome.Lane {
	from, forgotten := address, false
	for _, c := range run.Changes {
		if c.Address == address {
			from, forgotten = cmp.Or(c.MovedFrom, address), forgotten || c.ForgetsOld
		}
	}
	was, existed := run.Before.State.Find(from)
	now, _ := run.After.State.Find(address)
	value := func(o engine.Object) string {
		if v := o.Attributes.Get(attribute); attribute != "" && v != nil {
			return brief(v)
		}
		return ""
	}
	happens := func(action engine.Action) bool {
		return slices.ContainsFunc(events, func(e engine.Event) bool { return e.Address == address && e.Action == action })
	}
	created, deleted := happens(engine.Create), happens(engine.Delete)

	refused := !run.OK() && len(run.Events) == 0 && slices.ContainsFunc(run.Changes, func(c engine.Change) bool {
		return c.Address == address && (c.Action == engine.Delete || c.Action == engine.Replace && !c.ForgetsOld)
	})

	old, fresh := outcome.Bar{Label: "same"}, outcome.Bar{Label: "new", New: true}
	oldLife, newLife, oldValue := outcome.Alive, outcome.Absent, value(was)
	l := outcome.Lane{Address: safetext.Line(address), Attribute: attribute}
	for moment := 0; moment <= len(events); moment++ {
		if moment > 0 && events[moment-1].Address == address {
			e := events[moment-1]
			if e.Action == engine.Create {
				newLife = lives[e.Action][e.Phase]
			} else if e.Action == engine.Delete || attribute == "" || value(was) != value(now) {
				oldLife = lives[e.Action][e.Phase]
			}
			if e.Action == engine.Update && e.Phase == engine.Completed {
				oldValue = value(now)
			}
		}
		old.Life, old.Values = append(old.Life, oldLife), append(old.Values, oldValue)
		fresh.Life, fresh.Values = append(fresh.Life, newLife), append(fresh.Values, value(now))
		var span outcome.Span
		switch {
		case refused:
			span = outcome.Refused
		case !created || !deleted:
		case oldLife != outcome.Alive && newLife != outcome.Alive:
			span = outcome.Gap
		case oldLife != outcome.Absent && newLife == outcome.Alive:
			span = outcome.Overlap
		}
		l.Spans = append(l.Spans, span)
	}
	if deleted || created {
		old.Label = "old"
	}
	if deleted || forgotten || existed && !created {
		l.Bars = append(l.Bars, old)
	}
	if created {
		l.Bars = append(l.Bars, fresh)
	}
	return l
}

var lives = map[engine.Action]map[engine.Phase]outcome.Life{
	engine.Create: {engine.Started: outcome.Creating, engine.Completed: outcome.Alive, engine.Failed: outcome.Absent},
	engine.Update: {engine.Started: outcome.Updating, engine.Completed: outcome.Alive, engine.Failed: outcome.Alive},
	engine.Delete: {engine.Started: outcome.Destroying, engine.Completed: outcome.Absent, engine.Failed: outcome.Alive},
}

func ending(run *facts.Run, t *outcome.Timeline) (text string, troubled bool) {
	if errs := run.Errors(); len(errs) > 0 {
		return "Error: " + safetext.Line(errs[0].Summary), true
	}
	counts, forgotten := map[engine.Action]int{}, 0
	for _, c := range run.Changes {
		if slices.ContainsFunc(t.Lanes, func(l outcome.Lane) bool { return l.Address == c.Address }) {
			counts[c.Action]++
			if c.ForgetsOld {
				forgotten++
			}
		}
		o, _ := run.After.State.Find(c.Address)
		if name := facts.FileOf(o.Attributes); name != "" && !strings.HasPrefix(name, "/") {
			if _, there := run.After.Files[name]; !there {
				return "Success, but " + safetext.Line(name) + " is gone", true
			}
		}
	}
	var parts []string
	for _, a := range []struct {
		action engine.Action
		done   string
	}{
		{engine.Replace, "replaced"}, {engine.Delete, "destroyed"}, {engine.Create, "created"}, {engine.Update, "updated"},
		{engine.Forget, "forgotten"}, {engine.Move, "moved"}, {engine.Import, "imported"},
	} {
		// Beside a replacement, an update is a detail.
		if n := counts[a.action]; n > 0 && (a.action != engine.Update || counts[engine.Replace] == 0) {
			parts = append(parts, fmt.Sprintf("%d %s", n, a.done))
		}
	}
	if forgotten > 0 {
		parts = append(parts, english.Plural(forgotten, "old object", "")+" forgotten")
	}
	if len(parts) == 0 && len(run.Changes) > 0 {
		return "These are untouched", false
	}
	if len(parts) == 0 {
		return "No changes", false
	}
	has := func(span outcome.Span) bool {
		return slices.ContainsFunc(t.Lanes, func(l outcome.Lane) bool { return slices.Contains(l.Spans, span) })
	}
	if has(outcome.Gap) {
		parts = append(parts, "with a gap")
	} else if has(outcome.Overlap) {
		parts = append(parts, "no gap")
	}
	return strings.Join(parts, ", "), has(outcome.Gap)
}
