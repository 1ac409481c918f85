package main

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/dustin/go-humanize/english"

	"tflab/cmd/tflab/internal/reviewformat"
)

// reviewFormat is the value of --format.
type reviewFormat string

const (
	formatText     reviewFormat = "text"
	formatJSON     reviewFormat = "json"
	formatGitHub   reviewFormat = "github"
	formatMarkdown reviewFormat = "markdown"
	formatSARIF    reviewFormat = "sarif"
)

var reviewFormats = []string{string(formatText), string(formatJSON), string(formatGitHub), string(formatMarkdown), string(formatSARIF)}

func (f *reviewFormat) String() string { return string(*f) }
func (f *reviewFormat) Type() string   { return "FORMAT" }

func (f *reviewFormat) Set(name string) error {
	if !slices.Contains(reviewFormats, name) {
		return errors.New("choose " + english.WordSeries(reviewFormats, "or"))
	}
	*f = reviewFormat(name)
	return nil
}

// reviewOutput writes a review in one format.
type reviewOutput struct {
	format reviewFormat
	// log has the streams through which no file name or address can give a command to a CI system. commands has no such guard.
	log      *app
	commands io.Writer
}

// newReviewOutput also guards the command's errors, which can quote a file name.
func (a *app) newReviewOutput(format reviewFormat) reviewOutput {
	log := newApp(a.in, reviewformat.LogWriter{To: a.rawOut}, reviewformat.LogWriter{To: a.rawErr}, a.interrupted)
	a.err = log.err
	return reviewOutput{format, log, a.rawOut}
}

// write prints a report as JSON, as a document or as text, and gives the review's exit status.
func (o reviewOutput) write(report any, document reviewformat.Document, printText func(io.Writer)) (err error) {
	switch o.format {
	case formatJSON:
		err = o.log.printJSON(report)
	case formatSARIF:
		err = o.log.printJSON(reviewformat.SARIF(document, buildVersion()))
	case formatMarkdown:
		_, err = io.WriteString(o.log.rawOut, reviewformat.Markdown(document))
	case formatGitHub:
		// GitHub shows only the first few annotations of a step, so the log has the whole text too.
		if _, err := io.WriteString(o.commands, reviewformat.Annotations(document)); err != nil {
			return err
		}
		fallthrough
	case formatText:
		var text bytes.Buffer
		printText(&text)
		_, err = o.log.out.Write(text.Bytes())
	}
	if err == nil && !document.Passed() {
		return exitStatus(exitNotYet)
	}
	return err
}
