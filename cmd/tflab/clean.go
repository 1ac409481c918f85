package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/labs/home"
)

func newCleanCmd(a *app) *cobra.Command {
	var dryRun, tools bool
	cmd := &cobra.Command{
		Use:   "clean",
		Short: "Free the disk space that tflab no longer needs",
		Long: `List and remove what tflab made and no longer needs: temporary files from runs
that were killed, and cached check results. Workspaces, snapshots, progress and
class records are never removed.`,
		Example: "  tflab clean --dry-run\n  tflab clean\n  tflab clean --tools",
		Args:    takes(0, 0),
		RunE:    func(*cobra.Command, []string) error { return a.clean(dryRun, tools) },
	}
	cmd.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "list each path, and remove nothing")
	cmd.Flags().BoolVar(&tools, "tools", false, "also remove the engines and providers, which the next run downloads again")
	return cmd
}

func (a *app) clean(dryRun, tools bool) error {
	dir, err := home.Find()
	if err != nil {
		return err
	}
	piles, err := dir.Clutter()
	if err != nil {
		return err
	}
	installed, err := dir.Installed()
	if tools && err != nil {
		return err
	}
	if tools && len(installed.Paths) > 0 {
		piles = append(piles, installed)
	}
	if err := a.removePiles(piles, dryRun); err != nil {
		return err
	}
	if !tools && len(installed.Paths) > 0 {
		fmt.Fprintf(a.out, "The engines and providers take %s. `tflab clean --tools` removes them too.\n", diskSize(installed.Bytes))
	}
	if aside := dir.SetAside(); len(aside.Paths) > 0 {
		fmt.Fprintf(a.out, "These were set aside, and take %s. They may contain your work, so tflab doesn't delete them:\n", diskSize(aside.Bytes))
		for _, path := range aside.Paths {
			fmt.Fprintln(a.out, " ", path)
		}
	}
	return nil
}

func (a *app) removePiles(piles []home.Pile, dryRun bool) error {
	if len(piles) == 0 {
		fmt.Fprintln(a.out, "There is nothing to clean.")
		return nil
	}
	var total int64
	for _, pile := range piles {
		total += pile.Bytes
		fmt.Fprintf(a.out, "%9s  %s\n", diskSize(pile.Bytes), pile.What)
		for _, path := range pile.Paths {
			if dryRun {
				fmt.Fprintf(a.out, "%9s    %s\n", "", path)
			}
		}
	}
	if dryRun {
		fmt.Fprintf(a.out, "That would free %s. Nothing was removed.\n", diskSize(total))
		return nil
	}
	var errs []error
	for _, pile := range piles {
		errs = append(errs, pile.Remove())
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	fmt.Fprintf(a.out, "Freed %s.\n", diskSize(total))
	return nil
}

func diskSize(bytes int64) string {
	switch {
	case bytes >= 1e6:
		return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
	case bytes >= 1e3:
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%d B", bytes)
}
