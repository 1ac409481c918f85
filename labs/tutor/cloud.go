package tutor

import "tflab/labs/course"

// CloudPage reads a lab's page "On a real cloud", and gives nil if it has none. It needs no engine.
// The page is always this release's, whichever version of the lab a workspace is on.
func (t *Tutor) CloudPage(id string) (*course.CloudPage, error) {
	entry, err := t.Entry(id)
	if err != nil {
		return nil, err
	}
	return t.course.CloudPage(entry)
}
