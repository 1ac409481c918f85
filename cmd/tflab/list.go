package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/labs/progress"
)

func newListCmd(a *app) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the labs, and your progress in each",
		Example: "  tflab list\n  tflab list --json",
		Args:    takes(0, 0),
		RunE:    func(*cobra.Command, []string) error { return a.list(asJSON) },
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (a *app) list(asJSON bool) error {
	t, err := a.tutor()
	if err != nil {
		return err
	}
	record, err := t.Progress()
	if err != nil {
		return err
	}
	type entry struct {
		ID     string          `json:"id"`
		Track  string          `json:"track"`
		Title  string          `json:"title"`
		Status progress.Status `json:"status"`
	}
	var labs []entry
	widest := 0
	for _, lab := range t.Course().Labs() {
		labs, widest = append(labs, entry{lab.ID, lab.Track, lab.Title, record.Status(lab.ID)}), max(widest, len(lab.ID))
	}
	if asJSON {
		return a.printJSON(map[string][]entry{"labs": labs})
	}
	if today := a.todaysLabs(); len(today) > 0 {
		plain.Wrap(a.out, "Today's class: ", strings.Join(today, ", "))
	}
	for i, lab := range labs {
		if i == 0 || labs[i-1].Track != lab.Track {
			fmt.Fprintln(a.out, t.Course().Track(lab.Track).Title)
		}
		fmt.Fprintf(a.out, "  %-7s  %-*s  %s\n", lab.Status, widest, lab.ID, lab.Title)
	}
	return nil
}
