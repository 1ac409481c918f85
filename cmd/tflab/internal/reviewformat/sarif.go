package reviewformat

import (
	"net/url"
	"slices"
	"strings"

	"tflab/labs/review"
)

// SARIFLog is a SARIF 2.1.0 file, once it is encoded as JSON.
type SARIFLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type (
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		Help             sarifText `json:"help,omitzero"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool                `json:"executionSuccessful"`
		Notifications       []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID     string          `json:"ruleId"`
		Level      string          `json:"level"`
		Message    sarifText       `json:"message"`
		Locations  []sarifLocation `json:"locations"`
		Properties struct {
			Lab string `json:"lab,omitempty"`
			Fix string `json:"fix,omitempty"`
		} `json:"properties,omitzero"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
		Logical []sarifAddress `json:"logicalLocations,omitempty"`
	}
	sarifAddress struct {
		Name string `json:"fullyQualifiedName"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

var (
	sarifLevels = map[review.Level]string{review.Error: "error", review.Warning: "warning", review.Info: "note"}
	// In a SARIF message, braces mark a placeholder unless they are doubled, and [text](target) is a link.
	escapeSARIF = strings.NewReplacer("{", "{{", "}", "}}", "](", `]\(`).Replace
)

// SARIF gives the findings as results, and the summary and the notes as notifications. version is tflab's own.
func SARIF(d Document, version string) SARIFLog {
	run := sarifRun{Results: []sarifResult{}, Invocations: []sarifInvocation{{ExecutionSuccessful: true}}}
	run.Tool.Driver = sarifDriver{Name: "tflab", Version: version}
	for _, rule := range review.Rules() {
		described := sarifRule{ID: rule.ID, ShortDescription: sarifText{escapeSARIF(rule.Summary)}}
		if rule.Lab != "" {
			described.Help.Text = "To learn about this, run: tflab lesson " + rule.Lab
		}
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, described)
	}
	notes := slices.Concat(d.Summary, d.Notes)
	for _, list := range d.Lists {
		notes = append(notes, list.Title+":\n"+strings.Join(list.Items, "\n"))
	}
	for _, note := range notes {
		run.Invocations[0].Notifications = append(run.Invocations[0].Notifications, sarifNotification{"note", sarifText{escapeSARIF(note)}})
	}
	for _, f := range d.Findings {
		// GitHub needs a file and a line for every result, so a finding about a folder or a plan is on line 1.
		var at sarifLocation
		at.Physical.Artifact.URI, at.Physical.Region.StartLine = relativeURI(d.Path(f)), max(f.Line, 1)
		if f.Address != "" {
			at.Logical = []sarifAddress{{f.Address}}
		}
		result := sarifResult{RuleID: f.Rule, Level: sarifLevels[f.Level], Message: sarifText{escapeSARIF(fullText(f))}, Locations: []sarifLocation{at}}
		result.Properties.Lab, result.Properties.Fix = f.Lab, f.Fix
		run.Results = append(run.Results, result)
	}
	return SARIFLog{"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json", "2.1.0", []sarifRun{run}}
}

// relativeURI escapes a colon too, which in a first folder's name would read as a scheme.
func relativeURI(path string) string {
	return strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")
}
