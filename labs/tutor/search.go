package tutor

import "tflab/labs/course"

// Search finds the pages that fit some words, a question or a pasted error, with the best first. It needs no engine.
// The first call of Search or Pages reads the whole course. Its error is a course.Faults.
func (t *Tutor) Search(query string) ([]course.Match, error) {
	library, err := t.library()
	if err != nil {
		return nil, err
	}
	return library.Search(query), nil
}

// Pages lists the pages of one kind. Terms are in the order of the alphabet, and the rest in the course's order.
func (t *Tutor) Pages(kind course.PageKind) ([]course.Match, error) {
	library, err := t.library()
	if err != nil {
		return nil, err
	}
	return library.Pages(kind), nil
}
