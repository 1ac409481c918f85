package verify

import (
	"errors"
	"maps"
	"slices"

	"tflab/labs/course"
	"tflab/labs/internal/spec"
)

// lookupFaults checks the glossary, the symptoms and the everyday terms.
func lookupFaults(c *spec.Course) (faults course.Faults) {
	lookup, err := c.Lookup()
	errors.As(err, &faults)
	for _, file := range slices.Sorted(maps.Keys(lookup.Sources)) {
		faults = append(faults, parseSamples(file, lookup.Sources[file])...)
	}
	return faults
}
