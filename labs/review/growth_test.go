package review

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
)

// generatedTree has n files, in modules of five. Each module calls the next and a shared one, and has findings.
func generatedTree(t testing.TB, n int) string {
	all := files{}
	for i := range n / 5 {
		var variables, outputs, resources strings.Builder
		for j := range 10 {
			fmt.Fprintf(&variables, "variable \"v%d\" {\n  type = string\n}\n", j)
			fmt.Fprintf(&outputs, "output \"o%d\" {\n  description = \"An id.\"\n  value = random_id.r%[1]d.hex\n}\n", j)
			fmt.Fprintf(&resources, "resource \"random_id\" \"r%d\" {\n  byte_length = 4\n  prefix = \"${var.v%[1]d}-\"\n}\n", j)
		}
		dir := fmt.Sprintf("modules/m%04d/", i)
		all[dir+"variables.tf"], all[dir+"outputs.tf"], all[dir+"main.tf"] = variables.String(), outputs.String(), resources.String()
		all[dir+"calls.tf"] = call("next", fmt.Sprintf("../m%04d", (i+1)%(n/5))) + call("shared", "../m0000")
		all[dir+"providers.tf.json"] = `{"provider": {"random": {}}}`
	}
	return all.write(t, t.TempDir())
}

// cost reviews a tree, and gives the time taken and the bytes allocated.
func cost(t testing.TB, dir string, wantFiles int) (seconds, bytes float64) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	r, err := Tree(t.Context(), dir)
	seconds = time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	if err != nil || r.Files != wantFiles {
		t.Fatalf("got %+v, %v", r, err)
	}
	return seconds, float64(after.TotalAlloc - before.TotalAlloc)
}

func TestMemoryGrowsWithTheInput(t *testing.T) {
	if testing.Short() {
		t.Skip("writes 5,500 files")
	}
	_, small := cost(t, generatedTree(t, 500), 500)
	_, large := cost(t, generatedTree(t, 5000), 5000)
	if ratio := large / small; ratio > 10.5 {
		t.Errorf("10 times the files allocate %.1f times the memory", ratio)
	}
}

// BenchmarkGrowth reports the cost of 5,000 files as a multiple of the cost of 500.
func BenchmarkGrowth(b *testing.B) {
	small, large := generatedTree(b, 500), generatedTree(b, 5000)
	var smallTime, smallBytes, largeTime, largeBytes float64
	for b.Loop() {
		for range 10 { // so that both sizes meet as much of the machine's noise
			seconds, bytes := cost(b, small, 500)
			smallTime, smallBytes = smallTime+seconds/10, smallBytes+bytes/10
		}
		seconds, bytes := cost(b, large, 5000)
		largeTime, largeBytes = largeTime+seconds, largeBytes+bytes
	}
	b.ReportMetric(largeTime/smallTime, "time-ratio")
	b.ReportMetric(largeBytes/smallBytes, "memory-ratio")
	b.ReportMetric(largeTime/float64(b.N), "s/5000-files")
}

// generatedEstate commits n files, in root modules and child modules of five, and then renames a resource in every
// so many folders. Each root module calls a module of its own and one that they all share.
func generatedEstate(t testing.TB, n, every int) string {
	before, after := files{}, files{}
	for i := range n / 5 {
		dir := fmt.Sprintf("modules/m%04d/", i)
		for file := range 5 {
			var code strings.Builder
			for j := range 10 {
				fmt.Fprintf(&code, "resource \"random_id\" \"r%d_%d\" {\n  byte_length = 4\n  prefix = \"%d-%[1]d-%[2]d\"\n}\n", file, j, i)
			}
			if i%2 == 1 {
				dir = fmt.Sprintf("roots/r%04d/", i)
			}
			if i%2 == 1 && file == 0 {
				code.WriteString(call("own", fmt.Sprintf("../../modules/m%04d", i-1)) + call("shared", "../../modules/m0000"))
			}
			before[fmt.Sprint(dir, file, ".tf")] = code.String()
		}
		if i%every == 0 {
			after[dir+"1.tf"] = strings.Replace(before[dir+"1.tf"], "r1_0", "renamed", 1)
		}
	}
	dir := commit(t, t.TempDir(), before)
	git(t, dir, "repack", "-adq")
	return after.write(t, dir)
}

// BenchmarkSince reports the cost of --since as a multiple of a plain review's, and its growth from 500 files to 5,000.
func BenchmarkSince(b *testing.B) {
	for name, every := range map[string]int{"a-tenth-changed": 10, "all-changed": 1} {
		b.Run(name, func(b *testing.B) {
			small, large := generatedEstate(b, 500, every), generatedEstate(b, 5000, every)
			seconds := func(dir, revision string, wantFindings int) float64 {
				runtime.GC()
				start := time.Now()
				if got := len(changeFindings(since(b, dir, revision))); got != wantFindings {
					b.Fatalf("got %d findings, want %d", got, wantFindings)
				}
				return time.Since(start).Seconds()
			}
			var smallPlain, smallSince, largePlain, largeSince float64
			for b.Loop() {
				for range 10 {
					smallPlain += seconds(small, "", 0) / 10
					smallSince += seconds(small, "HEAD", 100/every) / 10
				}
				largePlain += seconds(large, "", 0)
				largeSince += seconds(large, "HEAD", 1000/every)
			}
			b.ReportMetric(smallSince/smallPlain, "since/plain-500")
			b.ReportMetric(largeSince/largePlain, "since/plain-5000")
			b.ReportMetric(largeSince/smallSince, "growth")
			b.ReportMetric(largePlain/smallPlain, "plain-growth")
		})
	}
}
