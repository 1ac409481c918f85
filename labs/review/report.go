// Package review turns the course's lessons on real code: a tree of modules, or a plan in JSON.
// It reads files and runs nothing.
package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/internal/safetext"
)

// Level is how much a finding matters. Anything above Info fails a review.
type Level string

// The levels, lowest first.
const (
	Info    Level = "info"
	Warning Level = "warning"
	Error   Level = "error"
)

// Finding is one thing to look at.
type Finding struct {
	Rule  string `json:"rule"`
	Level Level  `json:"level"`
	// Address is a plan's full address, or a block's address inside its own module. It can be empty.
	Address string `json:"address"`
	// File is a slash path from the reviewed folder. A plan's findings have no file, and line 0.
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	// Lab is the id of the lab that teaches this. It is empty where the input itself is at fault.
	Lab string `json:"lab"`
	// Fix is the code to paste into File's module, or a plan's root module, where the intent is plain.
	Fix string `json:"fix,omitempty"`
	// Plan names the plan that the finding is in, when several are reviewed together.
	Plan string `json:"plan,omitempty"`
}

// Report is what every review gives. Its text is safe to print on a terminal.
type Report struct {
	Findings []Finding `json:"findings"`
	// Notes say what the review could not see, or was told in vain. They never fail it.
	Notes []string `json:"notes"`
}

// Count is the number of findings at a level.
func (r *Report) Count(level Level) int {
	n := 0
	for _, f := range r.Findings {
		if f.Level == level {
			n++
		}
	}
	return n
}

// Passed reports whether no finding is above Info.
func (r *Report) Passed() bool { return r.Count(Info) == len(r.Findings) }

// Verdict is the result in one sentence, such as "Review failed: 2 errors, 1 info."
func (r *Report) Verdict() string {
	verdict := "failed"
	if r.Passed() {
		verdict = "passed"
	}
	var counts []string
	for _, level := range []Level{Error, Warning} {
		if n := r.Count(level); n > 0 {
			counts = append(counts, english.Plural(n, string(level), ""))
		}
	}
	if n := r.Count(Info); n > 0 {
		counts = append(counts, fmt.Sprintf("%d info", n))
	}
	return fmt.Sprintf("Review %s: %s.", verdict, cmp.Or(strings.Join(counts, ", "), "no findings"))
}

// WorstFirst gives the errors, the warnings and then the rest, each in the report's order.
func (r *Report) WorstFirst() []Finding {
	order := []Level{Error, Warning, Info}
	return slices.SortedStableFunc(slices.Values(r.Findings), func(a, b Finding) int {
		return slices.Index(order, a.Level) - slices.Index(order, b.Level)
	})
}

func newReport() Report { return Report{Findings: []Finding{}, Notes: []string{}} }

func (r *Report) add(f Finding) {
	f.Address, f.File, f.Message = printable(f.Address), printable(f.File), printable(f.Message)
	f.Fix = safetext.Text(f.Fix)
	r.Findings = append(r.Findings, f)
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, printable(fmt.Sprintf(format, args...)))
}

func (r *Report) sortByPlace() {
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

// printable keeps runs of spaces, which tell one instance key from another.
func printable(s string) string { return strings.ReplaceAll(safetext.Text(s), "\n", " ") }

// some lists the first few names, and counts the rest.
func some(names []string) string {
	const shown = 4
	if n := len(names); n > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown-1], ", "), n-shown+1)
	}
	return english.WordSeries(names, "and")
}
