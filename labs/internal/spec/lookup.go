package spec

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tflab/internal/problem"
	"tflab/labs/course"
	"tflab/labs/internal/safetext"
)

// The optional files, at the top of a course, that help a learner to look things up.
const (
	GlossaryFile = "glossary.hcl"
	SymptomsFile = "symptoms.hcl"
	EverydayFile = "everyday.hcl"
)

// Lookup is what those files hold.
type Lookup struct {
	Terms, Symptoms []Entry
	// Errors add to tflab's own explanations.
	Errors map[problem.Kind]Entry
	// Synonyms are groups of words and phrases that a search takes for each other.
	Synonyms [][]string
	// AskedOfLab and AskedOfTrack hold, by id, the ways in which people ask for a lab or for a track's reference.
	AskedOfLab, AskedOfTrack map[string][]string
	// Sources holds the text of each file that the course has.
	Sources map[string]string
}

// Entry is a term, a symptom or an error.
type Entry struct {
	ID, Title, Text string
	// Asked holds other ways to ask for the entry. They are searched, and never shown.
	Asked  []string
	Causes []Cause
	Labs   []*course.Lab
}

// Cause is one reason for a symptom, with what to do about it. Lab may be nil.
type Cause struct {
	Text string
	Lab  *course.Lab
}

// Lookup reads the glossary, the symptoms and the everyday terms. Its error is a course.Faults.
func (c *Course) Lookup() (*Lookup, error) {
	r := &reader{}
	l := &Lookup{
		Errors: map[problem.Kind]Entry{}, AskedOfLab: map[string][]string{}, AskedOfTrack: map[string][]string{},
		Sources: map[string]string{},
	}
	ids := map[string][]string{}
	for file, blocks := range map[string]string{
		GlossaryFile: "term*", SymptomsFile: "symptom* error*", EverydayFile: "synonyms lab* track*",
	} {
		if !c.has(file) {
			continue
		}
		body := r.parseFile(c.files, file, line(file, 1))
		if body == nil {
			continue
		}
		l.Sources[file] = string(r.sources[file])
		for _, block := range r.fields(body, "", blocks).Blocks {
			if seen := ids[block.Type]; len(block.Labels) > 0 {
				r.id(block.DefRange, block.Type, block.Labels[0], &seen)
				ids[block.Type] = seen
			}
			c.lookupBlock(r, l, block)
		}
	}
	for _, other := range c.added {
		l.merge(other.ID, other.lookup)
	}
	return l, r.err()
}

func (c *Course) lookupBlock(r *reader, l *Lookup, block *hcl.Block) {
	switch block.Type {
	case "term":
		l.Terms = append(l.Terms, c.entry(block, r.fields(block.Body, "title! text! asked labs", "")))
	case "symptom":
		symptom := c.entry(block, r.fields(block.Body, "title! text asked", "cause"))
		if len(symptom.Causes) == 0 {
			r.fault(block.DefRange, "a symptom needs at least one `cause` block")
		}
		l.Symptoms = append(l.Symptoms, symptom)
	case "error":
		var kinds []string
		for _, kind := range problem.Kinds() {
			kinds = append(kinds, string(kind))
		}
		r.known(block.DefRange, "kind of error", block.Labels[0], kinds)
		l.Errors[problem.Kind(block.Labels[0])] = c.entry(block, r.fields(block.Body, "text asked labs", ""))
	case "synonyms":
		f := r.fields(block.Body, "words!", "")
		words := f.texts("words")
		if f.Attributes["words"] != nil && (len(words) < 2 || slices.Contains(words, "")) {
			r.fault(f.at("words"), "list at least two words or phrases that mean the same, and no empty one")
		}
		l.Synonyms = append(l.Synonyms, words)
	case "lab":
		c.namedLab(r, block.DefRange, block.Labels[0])
		l.AskedOfLab[block.Labels[0]] = r.fields(block.Body, "asked!", "").texts("asked")
	case "track":
		var tracks []string
		for _, track := range c.Tracks {
			if track.Reference != "" {
				tracks = append(tracks, track.ID)
			}
		}
		r.known(block.DefRange, "track with a reference.md called", block.Labels[0], tracks)
		l.AskedOfTrack[block.Labels[0]] = r.fields(block.Body, "asked!", "").texts("asked")
	}
}

func (c *Course) entry(block *hcl.Block, f fields) Entry {
	e := Entry{ID: block.Labels[0], Title: safetext.Line(f.filled("title")), Text: f.filled("text"), Asked: f.texts("asked")}
	addLab := func(lab *course.Lab) {
		if lab != nil && !slices.Contains(e.Labs, lab) {
			e.Labs = append(e.Labs, lab)
		}
	}
	for _, id := range f.texts("labs") {
		addLab(c.namedLab(f.reader, f.at("labs"), id))
	}
	for _, nested := range f.Blocks {
		parts := f.fields(nested.Body, "text! lab", "")
		cause := Cause{Text: safetext.Line(parts.filled("text"))}
		if parts.Attributes["lab"] != nil {
			cause.Lab = c.namedLab(f.reader, parts.at("lab"), parts.text("lab"))
		}
		addLab(cause.Lab)
		e.Causes = append(e.Causes, cause)
	}
	return e
}

// filled is text, for an argument that may not be empty if it is there.
func (f fields) filled(name string) string {
	faults := len(f.faults)
	text := f.text(name)
	if text == "" && f.Attributes[name] != nil && len(f.faults) == faults {
		f.fault(f.at(name), "`%s` is empty", name)
	}
	return text
}

// namedLab gives nil, and reports a fault, for a lab that the course doesn't list.
func (c *Course) namedLab(r *reader, at hcl.Range, id string) *course.Lab {
	var ids []string
	for _, lab := range c.Labs() {
		if lab.ID == id {
			return lab
		}
		ids = append(ids, lab.ID)
	}
	r.known(at, "lab", id, ids)
	return nil
}
