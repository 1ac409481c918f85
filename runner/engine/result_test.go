package engine

import "testing"

// Which wording a killed provider gets is a race inside the engine, so a real one can't give each on demand.
func TestMishapsAreNoVerdict(t *testing.T) {
	for output, want := range map[string]bool{
		"Error: Plugin did not respond": true,
		"Error: Request cancelled\n\nThe plugin.(*GRPCProvider).ReadDataSource request was\ncancelled.": true,
		"Error: Plugin error\n\nrpc error: code = Internal desc = unexpected EOF":                       true,
		"write terraform.tfstate: no space left on device":                                              true,
		"Error: Plugin error\n\nrpc error: code = ResourceExhausted desc = message larger than max":     false,
		"Error: Instance cannot be destroyed":                                                           false,
	} {
		failed, succeeded := &Result{ExitCode: 1, Output: output}, &Result{Output: output}
		if got := failed.mishap(Terraform) != nil; got != want || succeeded.mishap(Terraform) != nil {
			t.Errorf("%q is a mishap: %v, want %v, and only if the run failed", output, got, want)
		}
	}
}
