package outcome

import "tflab/labs/course"

// Verification is what playing one lab through the engine showed.
type Verification struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	// Detail says why a lab was skipped.
	Detail string         `json:"detail,omitempty"`
	Cases  []Case         `json:"cases"`
	Faults []course.Fault `json:"faults"`
}

// Case is one thing that was played, such as "mistake.typo".
type Case struct {
	Name string `json:"name"`
	OK   bool   `json:"ok"`
	// Detail is what a learner would be told.
	Detail string `json:"detail,omitempty"`
}
