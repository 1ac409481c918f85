package draw

import (
	"slices"
	"testing"

	"tflab/labs/outcome"
)

func TestRunTextJoinsOnlyProse(t *testing.T) {
	const (
		prose = "Terraform used the selected providers to generate the following execution"
		event = "local_file.report: Destroying... [id=9b408122e4c2486ff9e79380adfbd8632aac9d90]"
	)
	run := &outcome.Run{Output: prose + "\nplan. Resource actions follow.\n" + event + "\n" + event + "\nname = 1\n"}
	want := []string{prose + " plan. Resource actions follow.", event, event, "name = 1"}
	if got := slices.Concat(RunText(run, 200, true)...); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
