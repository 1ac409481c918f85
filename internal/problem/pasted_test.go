package problem

import (
	"slices"
	"strings"
	"testing"
)

func TestEverySummaryIsFoundInAPaste(t *testing.T) {
	for _, row := range summaries {
		for _, start := range row.starts {
			summary, whole := strings.CutSuffix(start, "$")
			if !whole {
				summary += "x"
			}
			boxed := "╷\n│ Error: " + summary + "\n│ \n│   with module.app.local_file.a[\"eu\"],\n│   on main.tf line 3:\n╵\n"
			for _, text := range []string{boxed, strings.ReplaceAll(boxed, "\n", " "), strings.ReplaceAll(boxed, "│", "|")} {
				if got, want := Pasted(text), []Kind{Classify(summary)}; !slices.Equal(got, want) {
					t.Errorf("%q gives %v, want %v", text, got, want)
				}
			}
		}
	}
}

func TestPastedTellsAnErrorFromAQuestion(t *testing.T) {
	for text, want := range map[string][]Kind{
		"Variables not allowed":                                              {NotLiteral},
		"why do I get provider configuration not present here?":              {ProviderNotPresent},
		"12:01 Warning: Quoted references are deprecated Error: Cycle: a, b": {QuotedReference, Cycle},
		"│ Error: Instance cannot be\n│ destroyed":                           {PreventDestroy},
		"duplicate names after an import":                                    nil,
		"cycle":                                                              nil,
		"Error: creating S3 bucket":                                          nil,
		"Error: ":                                                            nil,
	} {
		if got := Pasted(text); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}
