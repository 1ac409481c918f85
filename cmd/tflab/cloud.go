package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/labs/tutor"
)

type cloudJSON struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Markdown string `json:"markdown"`
}

func newCloudCmd(a *app) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "cloud [ID]",
		Short: "Show a lab's situation in code for a real cloud",
		Long: `Print the page that ends a lab: the same situation in code for a real cloud, and
what can go wrong there. You can read it before you pass. Nothing is run.

Exit 2 if the lab has no such page.`,
		Example: "  tflab cloud removed-hand-over\n  tflab cloud --json",
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return a.onLab(cmd, func(_ context.Context, t *tutor.Tutor, id string) error {
		page, err := t.CloudPage(id)
		if err != nil {
			return err
		}
		if page == nil {
			return fmt.Errorf("%s has no page about a real cloud", id)
		}
		if asJSON {
			return a.printJSON(cloudJSON{id, page.Title, page.Markdown})
		}
		fmt.Fprintf(a.out, "# %s\n\n%s\n", page.Title, page.Markdown)
		return nil
	})
}
