package class

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// WriteCSV writes a header and the rows. No cell can act as a formula in a spreadsheet.
func (r Results) WriteCSV(w io.Writer) error {
	table := [][]string{
		{"name", "lab", "status", "attempts", "hints", "seconds", "failing", "seat", "learner", "updated", "title", "solution"},
	}
	for _, row := range r.Rows {
		solution := "" // an earlier release did not report it
		if row.Solution != nil {
			solution = strconv.FormatBool(*row.Solution)
		}
		table = append(table, []string{
			escapeFormulas(row.Name), escapeFormulas(row.Lab), row.Status,
			strconv.Itoa(row.Attempts), strconv.Itoa(row.Hints), strconv.Itoa(row.Seconds),
			escapeFormulas(strings.Join(row.Failing, " ")),
			strconv.Itoa(row.Seat), row.Learner, row.Updated.Format(time.RFC3339),
			escapeFormulas(row.Title), solution,
		})
	}
	return csv.NewWriter(w).WriteAll(table)
}

// formula matches what would start a formula. It also matches after a comma or a semicolon,
// because Excel may start a new cell there.
var formula = regexp.MustCompile(`(^|[;,])([\s\p{Z}\p{Cf}"]*[-=+@＝＋－＠])`)

func escapeFormulas(cell string) string { return formula.ReplaceAllString(cell, "$1'$2") }
