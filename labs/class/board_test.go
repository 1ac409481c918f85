package class

import (
	"reflect"
	"testing"
	"time"
)

func TestTheBoardNamesWhatTheRoomIsFailing(t *testing.T) {
	h, _ := newHost(t)
	join(t, h, "A").try("one", "intact", "left").status(t)
	join(t, h, "B").try("one", "left").status(t)
	c := join(t, h, "C")
	c.try("one", "intact").status(t)
	c.try("one", "intact").status(t)
	c.try("one").status(t)
	b := h.Board()
	if want := []Mistake{{"one", "left", 2, 2}, {"one", "intact", 1, 2}}; !reflect.DeepEqual(b.Failing, want) {
		t.Errorf("failing now: got %v", b.Failing)
	}
	if want := []Mistake{{"one", "intact", 2, 3}, {"one", "left", 2, 3}}; !reflect.DeepEqual(b.Mistakes, want) {
		t.Errorf("mistakes: got %v", b.Mistakes)
	}
	if b.Labs[0] != (LabCount{"one", 2, 1}) {
		t.Errorf("got %v", b.Labs)
	}
}

func TestTimeInTheLessonIsNotBeingStuck(t *testing.T) {
	start := time.Now()
	later := start.Add(2 * stuckAfter)
	p := pupil{now: snapshot{Current: "one", Labs: []labProgress{{ID: "one", Status: "started"}}}}
	reading, _ := record{}.with(report{Seq: 1, snapshot: p.now}, start)
	trying, _ := reading.with(report{Seq: 2, snapshot: p.try("one", "a").now}, later)
	if reading.stuck(later) || trying.stuck(later) {
		t.Errorf("stuck while reading: %v; at the first try: %v", reading.stuck(later), trying.stuck(later))
	}
}

func TestTheNextMorningStartsAfresh(t *testing.T) {
	p, evening := pupil{}, time.Now()
	morning := evening.Add(16 * time.Hour)
	r, _ := record{}.with(report{Seq: 1, snapshot: p.try("one", "a").now}, evening)
	r, _ = r.with(report{Seq: 2, snapshot: p.try("one", "a").now}, morning)
	if l := newBoard(settings{}, []record{r}, func(string) time.Time { return morning }, morning).Learners[0]; l.Stuck || l.OnLab > 0 {
		t.Errorf("got %+v", l)
	}
}

func TestStuckMeansNoFewerChecksFail(t *testing.T) {
	for name, c := range map[string]struct {
		failing []int // how many checks each attempt fails
		then    time.Duration
		stuck   bool
	}{
		"two tries":       {[]int{2, 2}, 0, false},
		"three tries":     {[]int{2, 2, 2}, 0, true},
		"to and fro":      {[]int{2, 1, 2, 1, 2}, 0, true},
		"getting further": {[]int{3, 3, 2, 2}, 0, false},
		"passed":          {[]int{2, 2, 2, 0}, stuckAfter, false},
		"long quiet":      {[]int{2}, stuckAfter, true},
		"gone home":       {[]int{2, 2, 2}, goneAfter, false},
	} {
		now, p, r := time.Now(), pupil{}, record{}
		for i, n := range c.failing {
			r, _ = r.with(report{Seq: int64(i + 1), snapshot: p.try("one", []string{"a", "b", "c"}[:n]...).now}, now)
		}
		b := newBoard(settings{}, []record{r}, func(string) time.Time { return time.Time{} }, now.Add(c.then))
		if b.Learners[0].Stuck != c.stuck {
			t.Errorf("%s: stuck is %v", name, !c.stuck)
		}
	}
}
