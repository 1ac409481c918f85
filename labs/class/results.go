package class

import (
	"tflab/labs/class/internal/host"
	"tflab/labs/home"
)

type (
	// Row is one learner on one lab.
	Row host.Row
	// Imported says what a result file held.
	Imported host.Imported
)

// Results is a hosted class as its records stand.
type Results struct {
	Course   string    `json:"course"`
	Rows     []Row     `json:"rows"`
	Mistakes []Mistake `json:"mistakes"`

	Code     string `json:"-"`
	Learners int    `json:"-"`
	Damaged  int    `json:"-"` // records that could not be read
}

// Import adds a learner's result file to the hosted class, whether or not the host is running.
func Import(dir home.Dir, path string) (Imported, error) {
	imported, err := host.Import(dir, path)
	return Imported(imported), err
}

// ReadResults reads the hosted class, whether or not the host is running.
// past names one that a new class has replaced; empty means the present one.
func ReadResults(dir home.Dir, past string) (Results, error) {
	r, err := host.ReadResults(dir, past)
	return Results{
		Course: r.Course, Code: r.Code, Learners: r.Learners, Damaged: r.Damaged,
		Rows:     convert(r.Rows, func(row host.Row) Row { return Row(row) }),
		Mistakes: convert(r.Mistakes, mistakeOf),
	}, err
}
