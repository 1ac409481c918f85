package content_test

import "testing"

// These searches were written before the search, and measure it only as long as nothing is tuned on them.
// To mend a miss, add searches of its kind to searches-development.json.
func TestHeldOutSearchesFindTheirPages(t *testing.T) {
	if found, all := scoreSearches(t, "searches-held-out.json"); all != 40 || found < 36 {
		t.Errorf("%d of %d searches have a right page among the first three, and 36 of 40 must", found, all)
	}
}
