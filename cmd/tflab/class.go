package main

import (
	"context"

	"github.com/spf13/cobra"

	"tflab/labs/class"
	"tflab/labs/home"
)

func newClassCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "class",
		Short: "Host a class, or join one",
		Long: `An instructor hosts a class, and sees who is on which lab, who is stuck and what
the room is failing. Learners join with a code. It needs no account and no
internet, and learning goes on when the network is down.`,
		Example: "  tflab class host\n  tflab class join CODE --name \"Your Name\"\n  tflab class export > results.csv",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		newClassHostCmd(a), newClassBoardCmd(a), newClassExportCmd(a), newClassReportCmd(a), newClassImportCmd(a),
		newClassJoinCmd(a), newClassStatusCmd(a), newClassHandCmd(a), newClassAnswerCmd(a), newClassSaveCmd(a), newClassLeaveCmd(a),
		newClassCatchUpCmd(),
	)
	return cmd
}

// member is this home's learner, who may not have joined anything.
func (a *app) member() (*class.Member, error) {
	t, err := a.tutor()
	if err != nil {
		return nil, err
	}
	dir, err := home.Find()
	return class.NewMember(dir, t), err
}

// asMember finishes a learner's command.
func (a *app) asMember(cmd *cobra.Command, run func(ctx context.Context, m *class.Member, args []string) error) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := a.member()
		if err != nil {
			return err
		}
		defer m.Close()
		return run(cmd.Context(), m, args)
	}
	return cmd
}
