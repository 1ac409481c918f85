package host

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/client"
	"tflab/labs/class/internal/joincode"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
	"tflab/labs/progress"
)

// hostEnv makes the test binary a host, so that its memory is its own and it can be killed.
const hostEnv = "TFLAB_TEST_CLASS_HOST"

// refresh is how often the instructor's screen reads the board: class.Refresh.
const refresh = 250 * time.Millisecond

// measured is what that host saw: for each learner, when each attempt first showed on the board.
type measured struct {
	Shown  map[string][]time.Time
	PeakMB float64
	// Sharing counts the learners whose whole work the host has.
	Sharing int
}

func runMeasuredHost(dir home.Dir) {
	h, err := Serve(dir, Options{Course: "demo", AllLabs: labsOf(fullCourse(0)), Listen: "127.0.0.1:0"})
	if err != nil {
		panic(err)
	}
	fmt.Println(h.Code())
	asked := make(chan error)
	go func() {
		for in := bufio.NewReader(os.Stdin); ; {
			_, err := in.ReadByte()
			asked <- err
		}
	}()
	m := measured{Shown: map[string][]time.Time{}}
	for tick := time.Tick(refresh); ; {
		select {
		case <-tick:
			board := h.Board()
			for _, l := range board.Learners {
				for len(m.Shown[l.Name]) < l.Attempts {
					m.Shown[l.Name] = append(m.Shown[l.Name], time.Now())
				}
			}
		case err := <-asked:
			if err != nil {
				os.Exit(1)
			}
			m.PeakMB, m.Sharing = peakMB(), 0
			for _, l := range h.Board().Learners {
				if reflect.DeepEqual(h.Work(l.ID), largestWork()) {
					m.Sharing++
				}
			}
			_ = json.NewEncoder(os.Stdout).Encode(m)
		}
	}
}

// peakMB is the peak resident size on Linux, and elsewhere what Go has asked the system for.
func peakMB() float64 {
	status, _ := os.ReadFile("/proc/self/status")
	if found := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status); found != nil {
		kB, _ := strconv.ParseFloat(string(found[1]), 64)
		return kB * 1024 / 1e6
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.Sys) / 1e6
}

// fullCourse is the largest report of a real day: 37 labs done, each with mistakes and an answer, and two placement tests.
func fullCourse(attempts int) wire.Progress {
	p := wire.Progress{Answers: map[string]string{}, Detailed: true, Marks: map[string]wire.Mark{}}
	test := wire.Placement{At: 1, Right: map[string]bool{}}
	for i := range 10 {
		test.Right[fmt.Sprintf("some-topic-%d", i)] = true
	}
	p.Placements = []wire.Placement{test, test}
	for i := range 37 {
		p.Current = fmt.Sprintf("lifecycle-some-lab-%d", i)
		p.Answers[p.Current+"/prediction"] = "b"
		p.Marks[p.Current+"/prediction"] = wire.Mark{Right: true, Missed: true, Wrong: "a"}
		p.Labs = append(p.Labs, wire.LabProgress{
			ID: p.Current, Status: progress.Passed, Attempts: attempts, Hints: 1, Seconds: 400,
			Missed: []string{"left-state", "report-intact"}, Solution: new(false),
		})
	}
	p.Labs[36].Status, p.Labs[36].Failing = progress.Started, []string{"report-intact"}
	return p
}

// largestWork is as much as a learner can share.
var largestWork = sync.OnceValue(func() *classroom.Work {
	line := classroom.Line{Kind: classroom.Good, Text: `+   content = "Quarterly report, batch ${random_id.batch.hex}"`}
	work := &classroom.Work{Lab: "one", Lines: slices.Repeat([]classroom.Line{line}, 1000)}
	work.Fit()
	return work
})

// sharingOneIn makes 50 learners of 1,000 share their work with every report.
const sharingOneIn = 20

func labsOf(p wire.Progress) (ids []string) {
	for _, l := range p.Labs {
		ids = append(ids, l.ID)
	}
	return ids
}

// runClass has each learner report rounds times, over a connection of their own. It then kills
// the host, and fails unless the records hold every learner's last report.
func runClass(t testing.TB, learners, rounds int, every time.Duration) (delays []time.Duration, hostMB float64) {
	dir := home.Dir(t.TempDir())
	host := exec.Command(os.Args[0])
	host.Env, host.Stderr = append(os.Environ(), hostEnv+"="+string(dir)), os.Stderr
	stdin, _ := host.StdinPipe()
	stdout, _ := host.StdoutPipe()
	must(t, host.Start())
	kill := sync.OnceFunc(func() { _, _ = host.Process.Kill(), host.Wait() })
	defer kill()
	out := bufio.NewReader(stdout)
	first, _ := out.ReadString('\n')
	code, err := joincode.Parse(first)
	must(t, err)

	start := time.Now()
	// Delay counts from when a report was due, so a slow host can't hide by holding the senders back.
	due := func(learner, round int) time.Time {
		return start.Add(every*time.Duration(round) + every*time.Duration(learner)/time.Duration(learners))
	}
	var room sync.WaitGroup
	for i := range learners {
		room.Go(func() {
			c, key := client.New(code.Addr.String(), code.Secret), keyOf(i)
			defer c.Close()
			for round := range rounds {
				time.Sleep(time.Until(due(i, round)))
				r := wire.Report{Seq: int64(round + 1), Name: strconv.Itoa(i), Course: "demo"}
				r.Progress = fullCourse(round + 1)
				if i%sharingOneIn == 0 {
					r.Hand, r.Help = 1, wire.Help{Stamp: 1, Question: "Why does my plan delete the report?", Work: largestWork()}
				}
				e, _ := wire.Sign(r, key, code.Secret)
				if _, err := c.Send(t.Context(), e); err != nil {
					t.Error(err)
				}
			}
		})
	}
	room.Wait()

	var m measured
	for ask, answers := every > 0, json.NewDecoder(out); ask && !t.Failed(); ask = len(delays) < learners*rounds {
		time.Sleep(refresh)
		fmt.Fprint(stdin, "?")
		must(t, answers.Decode(&m))
		delays = nil
		for i := range learners {
			for round, at := range m.Shown[strconv.Itoa(i)] {
				delays = append(delays, at.Sub(due(i, round)))
			}
		}
		if time.Since(due(learners, rounds)) > time.Minute {
			t.Fatalf("the board showed %d reports of %d", len(delays), learners*rounds)
		}
	}
	if every > 0 && m.Sharing != learners/sharingOneIn {
		t.Fatalf("the host has the work of %d learners of %d", m.Sharing, learners/sharingOneIn)
	}
	kill()
	got := results(t, dir)
	stale := slices.IndexFunc(got.Rows, func(r Row) bool { return r.Attempts != rounds })
	if got.Learners != learners || stale >= 0 || got.Damaged > 0 {
		t.Fatalf("after the kill: %d learners of %d, %d damaged, and row %d is stale",
			got.Learners, learners, got.Damaged, stale)
	}
	return delays, m.PeakMB
}

func TestAcknowledgedReportsSurviveAKill(t *testing.T) { runClass(t, 50, 10, 0) }

// BenchmarkClass runs a class for 30 s at each size: go test -run '^$' -bench Class ./labs/class/internal/host
func BenchmarkClass(b *testing.B) {
	for _, learners := range []int{100, 1000} {
		b.Run(strconv.Itoa(learners), func(b *testing.B) {
			for b.Loop() {
				delays, hostMB := runClass(b, learners, 15, 2*time.Second)
				if b.Failed() {
					return
				}
				slices.Sort(delays)
				for unit, at := range map[string]int{
					"p50-ms": len(delays) / 2, "p99-ms": len(delays) * 99 / 100, "max-ms": len(delays) - 1,
				} {
					b.ReportMetric(float64(delays[at].Milliseconds()), unit)
				}
				b.ReportMetric(hostMB, "host-MB")
				b.ReportMetric(float64(len(delays)), "reports")
			}
		})
	}
}
