package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"tflab/labs/added"
	"tflab/runner/engine"
	"tflab/runner/install"
)

func newSetupCmd(a *app) *cobra.Command {
	var bundle string
	cmd := &cobra.Command{
		Use:   "setup",
		Short: "Install the engine and the providers ahead of time",
		Long: `Install the engine and the two providers that the labs use. Otherwise, the first
lab that you open does this. After that, tflab needs no network.

A bundle may also carry courses. tflab asks whether you trust them, and adds them.

It checks what is installed already, and replaces what is damaged. Downloads
come from HashiCorp, or else from conda-forge if micromamba is on PATH.

  TFLAB_SOURCE        official or conda-forge: use only that, and not PATH
  TFLAB_RELEASES_URL  a mirror of HashiCorp's releases site
  HTTPS_PROXY         a proxy`,
		Example: `  tflab setup
  tflab setup --engine tofu
  tflab setup --bundle class.bundle`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("setup takes no arguments: to install from a bundle, run `tflab setup --bundle %s`", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("bundle") && bundle == "" {
				return errors.New("--bundle is empty: give it the file that `tflab bundle` made")
			}
			packs, err := a.acceptBundledCourses(cmd.Context(), bundle)
			if err != nil {
				return err
			}
			e, mended, err := a.repairEngine(cmd.Context(), bundle)
			if err != nil {
				return err
			}
			for _, damage := range mended {
				fmt.Fprintf(a.out, "Repaired: %s.\n", damage)
			}
			fmt.Fprintf(a.out, "%s is ready, with %s.\n", e, providerList(e))
			if warning := ageWarning(e); warning != "" {
				fmt.Fprintln(a.out, warning)
			}
			if warning := a.unverifiedWarning(e); warning != "" {
				fmt.Fprintln(a.out, warning)
			}
			if err := a.addCourses(packs); err != nil {
				return err
			}
			fmt.Fprintf(a.out, "Run `%s` to begin. It needs no network.\n", a.commandToUse(e))
			return nil
		},
	}
	cmd.Flags().StringVar(&bundle, "bundle", "", "install from a `FILE` that 'tflab bundle' made, with no network")
	return cmd
}

// acceptBundledCourses gives the courses of a bundle that the user trusts. It comes before the first write, so that a refusal changes nothing.
func (a *app) acceptBundledCourses(ctx context.Context, bundle string) (packs []*added.Pack, err error) {
	if bundle == "" {
		return nil, nil
	}
	files, err := install.BundledCourses(bundle)
	if err != nil || len(files) == 0 {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		pack, err := added.Decode(name+" in "+bundle, files[name])
		if err != nil {
			return nil, err
		}
		packs = append(packs, pack)
	}
	trusted, err := a.checkAndAsk(bundle, packs)
	if err = cmp.Or(err, ctx.Err()); trusted || err != nil {
		return packs, err
	}
	fmt.Fprintln(a.err, "No course will be added. The built-in labs work without it.")
	return nil, nil
}

// commandToUse has --engine only if plain tflab would choose another engine than e.
func (a *app) commandToUse(e *engine.Engine) string {
	opts, _ := a.installOptions()
	opts.Engine = os.Getenv("TFLAB_ENGINE")
	if usual, err := install.Find(opts); err == nil && usual.Path == e.Path {
		return "tflab"
	}
	return "tflab --engine " + shellquote.Join(cmp.Or(a.engine, string(e.Name)+"@"+e.Version.String()))
}

func providerList(e *engine.Engine) string {
	var names []string
	for _, p := range e.Providers {
		names = append(names, p.Name+" "+p.Version)
	}
	return "the providers " + strings.Join(names, " and ")
}

func ageWarning(e *engine.Engine) string {
	if oldest, tooOld := install.TooOld(e); tooOld {
		return fmt.Sprintf("Some labs need %s %s or later.", e.Name.Title(), oldest)
	}
	return ""
}

func (a *app) unverifiedWarning(e *engine.Engine) string {
	opts, _ := a.installOptions()
	if warning := install.Unverified(opts, e); warning != "" {
		return warning + "."
	}
	return ""
}
