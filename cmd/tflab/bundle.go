package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"tflab/labs/added"
	"tflab/runner/install"
)

func newBundleCmd(a *app) *cobra.Command {
	var platforms, courses []string
	cmd := &cobra.Command{
		Use:   "bundle FILE",
		Short: "Pack the engine and the providers for machines with no network",
		Long: `Pack the engine and the providers into one file, with their checksums. Share it
together with tflab. Then 'tflab setup --bundle FILE' needs nothing else.

--course adds a course of your own, which 'tflab setup' then adds on each machine.
Name its folder, its packed file, or its id if you have added it here.

Platforms are linux, darwin (macOS) and windows, each with _amd64 or _arm64.`,
		Example: `  tflab bundle class.bundle
  tflab bundle class.bundle --platform linux_amd64,darwin_arm64,windows_amd64
  tflab bundle class.bundle --course my-course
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
			packs, err := a.packsToBundle(courses)
			if err != nil {
				return err
			}
			files := map[string][]byte{}
			for _, pack := range packs {
				files[pack.FileName()] = pack.Bytes()
			}
			contents, err := install.WriteBundleWithCourses(cmd.Context(), opts, file, platforms, files)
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
			for _, pack := range packs {
				fmt.Fprintln(a.out, "  the course", describeCourse(pack.Info))
			}
			fmt.Fprintf(a.out, "On each machine, run `tflab setup --bundle %s`.\n", shellquote.Join(filepath.Base(file)))
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&platforms, "platform", nil, "pack for these `PLATFORMS`, separated by commas (default: this one)")
	// This takes the place of the global flag, which names only one course.
	cmd.Flags().StringArrayVar(&courses, "course", nil, "also pack this `COURSE`: a folder, a packed file or an added id; may be repeated")
	return cmd
}

// packsToBundle reads the named courses, and checks that a machine with no others could add them all.
func (a *app) packsToBundle(names []string) (packs []*added.Pack, err error) {
	courses, err := a.addedCourses()
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		var pack *added.Pack
		if a.isAddedID(name) {
			pack, err = courses.Get(name)
		} else {
			pack, err = a.readCourse(name)
		}
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(packs, pack.Same) {
			packs = append(packs, pack)
		}
	}
	return packs, courses.CheckAlone(packs...)
}
