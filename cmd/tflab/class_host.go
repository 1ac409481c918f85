package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"tflab/internal/suggest"
	"tflab/labs/class"
	"tflab/labs/home"
	"tflab/tui"
)

func newClassHostCmd(a *app) *cobra.Command {
	var (
		opts                class.HostOptions
		labs, talk          string
		headless, hideNames bool
	)
	cmd := &cobra.Command{
		Use:   "host",
		Short: "Start a class, and show its join code and its board",
		Long: `Start the class's server, and show its join code and its live board.

Hosting again resumes the same class, with its code, its labs and its records.
--new starts another. ` + "`tflab class board`" + ` opens a second board for your own screen.`,
		Example: `  tflab class host
  tflab class host --labs removed,lifecycle-replace-gap
  tflab class host --headless --listen 192.168.1.20:7447
  tflab class host --listen 127.0.0.1:7447 --public class.example.com:7447`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			t, err := a.tutor()
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("labs") {
				if opts.Labs, err = class.ChooseLabs(t.Course(), labs); err != nil {
					return err
				}
			}
			if !headless && (!isTerminal(a.in) || !isTerminal(a.rawOut)) {
				return errors.New("the board needs a terminal: add --headless to host without one")
			}
			board := tui.BoardOptions{}
			if headless && talk != "" {
				return fmt.Errorf("a talk needs a board: give --talk to `%s`", suggest.Tflab("class", "board", "--projector"))
			} else if board.Talk, err = a.checkTalk(cmd.Context(), talk); err != nil {
				return err
			}
			opts.Course = t.Course().ID
			for _, lab := range t.Course().Labs() {
				opts.AllLabs = append(opts.AllLabs, lab.ID)
			}
			dir, err := home.Find()
			if err != nil {
				return err
			}
			h, err := class.Serve(dir, opts)
			if err != nil {
				return err
			}
			defer h.Close()
			if hideNames {
				if err := h.HideNames(true); err != nil {
					return err
				}
			}
			if headless {
				return a.hostHeadless(cmd.Context(), h)
			}
			board.Host = h
			return a.hostBoard(cmd.Context(), board)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Listen, "listen", "", "the `address` to serve on (default: the last one, else port 7447 on every interface)")
	flags.StringVar(&opts.Public, "public", "", "the `address` of a port that is forwarded to this host, for learners who are not in the room")
	flags.BoolVar(&headless, "headless", false, `show no board; print {"code","address"} and serve until stopped`)
	flags.StringVar(&labs, "labs", "", "the day's labs or tracks, in order, as a comma-separated `list`; or all")
	flags.StringVar(&talk, "talk", "", talkUsage)
	flags.BoolVar(&hideNames, "hide-names", false, "open the board with numbers in place of names")
	flags.BoolVar(&opts.New, "new", false, "put the last class away, and start one with a new code")
	return cmd
}

func (a *app) hostHeadless(ctx context.Context, h *class.Host) error {
	if !isTerminal(a.rawOut) {
		// Under nohup or behind `| head -1`, the class must outlive whatever started it.
		signal.Ignore(syscall.SIGHUP, syscall.SIGPIPE)
	}
	err := json.NewEncoder(a.rawOut).Encode(struct {
		Code    string `json:"code"`
		Address string `json:"address"`
	}{h.Code(), h.Address()})
	if err != nil {
		return err
	}
	for _, remark := range h.Remarks() {
		fmt.Fprintln(a.err, "Note:", remark)
	}
	join := []string{"class", "join", h.Code(), "--name", "NAME"}
	if public := h.Board().Public; public != "" {
		join = append(join, "--host", public)
	}
	fmt.Fprintln(a.err, "Learners join with:", suggest.Tflab(join...))
	fmt.Fprintf(a.err, "`%s` opens a board, and `%s` prints the results. Ctrl-C stops the host.\n",
		suggest.Tflab("class", "board"), suggest.Tflab("class", "export"))
	for tick, failing := time.Tick(2*time.Second), false; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-tick:
			fault := h.Board().Fault
			if fault != nil && !failing {
				fmt.Fprintln(a.err, "Reports can't be saved, so learners are holding on to them:", fault)
			}
			failing = fault != nil
		}
	}
}
