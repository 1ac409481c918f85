package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/view"
	"tflab/labs/course"
	"tflab/labs/tutor"
)

// placementTest reads each answer from a line of the input.
func (a *app) placementTest(ctx context.Context, t *tutor.Tutor) error {
	questions, err := t.PlacementTest()
	if err != nil {
		return err
	}
	lines, choices := make(chan string), make([]string, len(questions))
	go func() {
		defer close(lines)
		for in := bufio.NewScanner(a.in); in.Scan(); {
			lines <- strings.ToLower(strings.Trim(in.Text(), " \t\r\ufeff"))
		}
	}()
	for i, q := range questions {
		fmt.Fprintf(a.out, "# Question %d of %d\n\n%s\n\n%s\n\n", i+1, len(questions), q.Lesson.Summary, q.Lesson.Steps[0].Before)
		plain.Parts(a.out, []view.Part{view.Question{Question: &q.Question}})
		if choices[i], err = a.readChoice(ctx, lines, q.Question); err != nil {
			return err
		}
		fmt.Fprintln(a.out)
	}
	defer a.reportToClass(ctx)
	advice, err := t.Place(ctx, questions, choices)
	if err == nil {
		fmt.Fprint(a.out, "# Your result\n\n", advice)
	}
	return err
}

// readChoice asks until it gets one of the choices, or an empty line for "I don't know".
func (a *app) readChoice(ctx context.Context, lines <-chan string, q course.Question) (string, error) {
	for {
		fmt.Fprintln(a.out, "Type a letter and press Enter. If you don't know, press Enter alone.")
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case line, open := <-lines:
			if !open {
				return "", errors.New("the input ended before the test did, so nothing was recorded. Give one line for each question")
			}
			if line == "" || slices.ContainsFunc(q.Choices, func(c course.Choice) bool { return c.ID == line }) {
				return line, nil
			}
		}
	}
}
