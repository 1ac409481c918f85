package review

import (
	"cmp"
	"slices"
	"strings"
)

// A pairing is one candidate for where a gone address went.
type pairing struct {
	to *movable
	// score is higher for a likelier candidate.
	score int
	// alike is set if the objects have the same names or arguments, and otherName if one has a different name.
	alike, otherName bool
}

// pairUp gives each gone address its likeliest candidates, and marks as taken the objects that it has dealt with.
func pairUp(gone, added []*movable, taken map[*plannedObject]bool) {
	// A module call goes before the calls inside it.
	slices.SortStableFunc(gone, func(a, b *movable) int { return len(a.address.Calls) - len(b.address.Calls) })
	candidates := map[*movable][]pairing{}
	claims := map[*movable][]int{} // the scores of each added address, highest first
	for _, from := range gone {
		candidates[from] = from.candidates(added)
		for _, p := range candidates[from] {
			claims[p.to] = append(claims[p.to], p.score)
		}
	}
	for _, scores := range claims {
		slices.Sort(scores)
		slices.Reverse(scores)
	}
	for _, from := range gone {
		all := candidates[from]
		best := slices.DeleteFunc(slices.Clone(all), func(p pairing) bool { return p.score < all[0].score || p.score < claims[p.to][0] })
		if len(best) == 0 || from.anyOf(taken) {
			continue
		}
		r := &rename{from: from.text}
		for _, p := range best {
			r.to = append(r.to, p.to.text)
		}
		p, rivals := best[0], claims[best[0].to][1:]
		unrivalled := len(best) == 1 && (len(rivals) == 0 || rivals[0] < p.score) && !p.to.anyOf(taken)
		r.plain = unrivalled && !p.otherName && (p.alike || len(all) == 1 && len(rivals) == 0)
		for rest, o := range from.objects {
			if !slices.ContainsFunc(best, func(p pairing) bool { return p.to.objects[rest] != nil }) {
				continue // the move would not save this one
			}
			o.rename, taken[o] = r, true
			if r.plain {
				taken[p.to.objects[rest]] = true
			}
		}
	}
}

// candidates are the added addresses that hold at least half of what m held, likeliest first.
func (m *movable) candidates(added []*movable) []pairing {
	compare := map[string]func(*plannedObject) likeness{}
	keyChanged := false
	for rest, o := range m.objects {
		compare[rest], keyChanged = o.likenessTo(), !o.lostItsCode()
	}
	var found []pairing
	for _, to := range added {
		sameModule := slices.Equal(m.address.Module().Calls, to.address.Module().Calls)
		sameLabel := m.label() == to.label()
		p, shared := pairing{to: to, alike: true}, 0
		for rest := range m.objects {
			if created := to.objects[rest]; created != nil {
				l := compare[rest](created)
				shared++
				p.alike, p.otherName = p.alike && (l.sameName || l.sameArguments), p.otherName || l.otherName()
			}
		}
		// A key that leaves a resource while another comes is usually no rename, so it needs more evidence.
		if 2*shared < len(m.objects) || keyChanged && (!sameModule || !sameLabel || p.otherName) {
			continue
		}
		for _, evidence := range []bool{p.alike, shared == len(m.objects), sameModule, sameLabel} { // strongest first
			p.score *= 2
			if evidence {
				p.score++
			}
		}
		found = append(found, p)
	}
	slices.SortFunc(found, func(a, b pairing) int { return cmp.Or(b.score-a.score, strings.Compare(a.to.text, b.to.text)) })
	return found
}

// label is the name of the resource or the module call.
func (m *movable) label() string {
	if m.address.IsModule() {
		return m.address.Calls[len(m.address.Calls)-1].Name
	}
	return m.address.Name
}
