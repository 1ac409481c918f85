package class

import (
	"io"

	"tflab/labs/class/internal/page"
	"tflab/labs/tutor"
)

// ReportOptions shape a class's report.
type ReportOptions page.Options

// WriteReport writes results from ReadResults as one self-contained HTML page. It takes its words from t's course, and needs no engine.
func (r Results) WriteReport(w io.Writer, t *tutor.Tutor, opts ReportOptions) error {
	return page.Write(w, r.read, t, page.Options(opts))
}

// SaveReport is WriteReport to a file. It replaces only an earlier report, or an empty file.
func (r Results) SaveReport(path string, t *tutor.Tutor, opts ReportOptions) error {
	return page.Save(path, func(w io.Writer) error { return r.WriteReport(w, t, opts) })
}
