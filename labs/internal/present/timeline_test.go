package present_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"tflab/content"
	"tflab/labs/internal/labtest"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/outcome"
)

// engineOrder reads the events straight from the engine's stream.
func engineOrder(stream string, lanes []outcome.Lane) (events []outcome.Event) {
	for line := range strings.Lines(stream) {
		var m struct {
			Type string
			Hook struct {
				Action   string
				Resource struct{ Addr string }
			}
		}
		_ = json.Unmarshal([]byte(line), &m)
		phase := map[string]string{"apply_start": "started", "apply_complete": "completed"}[m.Type]
		if phase != "" && slices.ContainsFunc(lanes, func(l outcome.Lane) bool { return l.Address == m.Hook.Resource.Addr }) {
			events = append(events, outcome.Event{Address: m.Hook.Resource.Addr, Action: m.Hook.Action, Phase: phase})
		}
	}
	return events
}

func TestTimelineFollowsTheEnginesEvents(t *testing.T) {
	stage := labtest.SetUp(t, content.Course(), "lifecycle-tour")
	const (
		gap     = "delete started, delete completed, create started, create completed"
		overlap = "create started, create completed, delete started, delete completed"
		update  = "update started, update completed"
	)
	for _, c := range []struct {
		scene, lane, order string
		span               outcome.Span
		told               string
	}{
		{"gap", ".server", gap, outcome.Gap, "with a gap"},
		{"overlap", ".server", overlap, outcome.Overlap, "no gap"},
		{"lost", ".database", gap, outcome.Gap, "with a gap"},
		{"refused", ".database", "", outcome.Refused, "cannot be destroyed"},
		{"reverted", ".service", update, "", "replicas goes from 7 to 2"},
		{"kept", ".service", update, "", "replicas stays 7"},
		{"stale", ".worker[0]", "", "", "1 updated"},
		{"cascade", ".worker[0]", gap, outcome.Gap, "1 replaced"},
	} {
		t.Run(c.scene, func(t *testing.T) {
			t.Parallel()
			scene := stage.Lab.Script("scene." + c.scene)
			scenes := script.Scenes{Stage: func(context.Context) (script.Stage, error) { return stage, nil }}
			take, err := scenes.Play(t.Context(), scene)
			labtest.Must(t, err)
			e := take.Evidence
			timeline := present.Timeline(e.Script.Last, scene.Lanes)
			if want := engineOrder(e.Script.Last.Stream, timeline.Lanes); !slices.Equal(timeline.Events, want) {
				t.Errorf("the timeline has %v, and the engine said %v", timeline.Events, want)
			}
			lane := timeline.Lanes[slices.IndexFunc(timeline.Lanes, func(l outcome.Lane) bool { return strings.HasSuffix(l.Address, c.lane) })]
			var order []string
			for _, event := range timeline.Events {
				if event.Address == lane.Address {
					order = append(order, event.Action+" "+event.Phase)
				}
			}
			if got := strings.Join(order, ", "); got != c.order {
				t.Errorf("%s: %s, want %s", lane.Address, got, c.order)
			}
			if got := slices.Max(lane.Spans); got != c.span {
				t.Errorf("%s has the span %q, want %q", lane.Address, got, c.span)
			}
			if told := strings.Join(timeline.Narrate(), "\n"); !strings.Contains(told, c.told) {
				t.Errorf("the text form lacks %q:\n%s", c.told, told)
			}
		})
	}
}
