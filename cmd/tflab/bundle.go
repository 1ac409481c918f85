package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"tflab/runner/install"
)

func newBundleCmd(a *app) *cobra.Command {
	var platforms []string
	cmd := &cobra.Command{
		Use:   "bundle FILE",
		Short: "Pack the engine and the providers for machines with no network",
		Long: `Pack the engine and the providers into one file, with their checksums. Share it
together with tflab. Then 'tflab setup --bundle FILE' needs nothing else.

Platforms are linux, darwin (macOS) and windows, each with _amd64 or _arm64.`,
		Example: `  tflab bundle class.bundle
  tflab bundle class.bundle --platform linux_amd64,darwin_arm64,windows_amd64
  tflab bundle tofu.bundle --engine tofu`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("bundle needs one file to write, as in `tflab bundle class.bundle`")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			file := args[0]
			opts, err := a.installOptions()
			if err != nil {
				return err
			}
			contents, err := install.WriteBundle(cmd.Context(), opts, file, platforms)
			if err != nil {
				return err
			}
			info, err := os.Stat(file)
			if err != nil {
				return err
			}
			fmt.Fprintf(a.out, "Wrote %s (%d MB), with:\n", file, (info.Size()+1e6-1)/1e6)
			for _, line := range contents {
				fmt.Fprintln(a.out, " ", line)
			}
			fmt.Fprintf(a.out, "On each machine, run `tflab setup --bundle %s`.\n", shellquote.Join(filepath.Base(file)))
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&platforms, "platform", nil, "pack for these `PLATFORMS`, separated by commas (default: this one)")
	return cmd
}
