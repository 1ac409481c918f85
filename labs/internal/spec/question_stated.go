package spec

import "github.com/zclconf/go-cty/cty"

// StatedRight is the choice that says `right = true`. It is empty if only a run, or the engine in use, can tell the right one.
func (q *Question) StatedRight() (right string) {
	for id, expr := range q.right {
		value, diags := expr.Value(nil)
		if diags.HasErrors() {
			return ""
		}
		if value.RawEquals(cty.True) {
			right = id
		}
	}
	return right
}
