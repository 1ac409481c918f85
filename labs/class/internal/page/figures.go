package page

import (
	"fmt"
	"math"
	"strings"
	"time"

	"tflab/labs/internal/safetext"
)

// share is a count with its denominator.
type share struct{ N, Of int }

// fewestForPercent is the smallest denominator for which a percentage does not overstate what is known.
const fewestForPercent = 20

func (s share) String() string { return fmt.Sprintf("%d of %d", s.N, s.Of) }

// Percent is empty for a small denominator. It is 0% or 100% only if that is exact.
func (s share) Percent() string {
	if s.Of < fewestForPercent {
		return ""
	}
	percent := int(math.Round(100 * s.fraction()))
	if s.N > 0 && s.N < s.Of {
		percent = min(max(percent, 1), 99)
	}
	return fmt.Sprintf("%d%%", percent)
}

// Width is the length of its bar.
func (s share) Width() length { return length(s.fraction()) }

func (s share) fraction() float64 { return float64(s.N) / float64(max(s.Of, 1)) }

// add counts one more case, for which something holds or not.
func (s *share) add(holds bool) {
	if holds {
		s.N++
	}
	s.Of++
}

// length is a fraction of a chart's width.
type length float64

func (l length) String() string { return fmt.Sprintf("%.2f%%", 100*float64(l)) }

// seconds is a time spent.
type seconds int

func (s seconds) String() string {
	if s < 60 {
		return fmt.Sprintf("%d s", int(s))
	}
	minutes := int((time.Duration(s) * time.Second).Round(time.Minute).Minutes())
	if minutes < 100 {
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d h %02d min", minutes/60, minutes%60)
}

// prose is a line of the course's Markdown, of which the page shows only `code` as such.
type prose string

type span struct {
	Text string
	Code bool
}

func (p prose) Spans() (spans []span) {
	parts := strings.Split(safetext.Line(string(p)), "`")
	if len(parts)%2 == 0 { // a backtick has no partner
		return []span{{Text: strings.Join(parts, "`")}}
	}
	for i, part := range parts {
		if part != "" {
			spans = append(spans, span{part, i%2 == 1})
		}
	}
	return spans
}

// ranking is the top of a list, and how long the whole list is.
type ranking[T any] struct {
	Top []T
	All int
}

const longestRanking = 8

func top[T any](all []T) []T { return all[:min(len(all), longestRanking)] }
