package present

import (
	"regexp"
	"slices"
	"strings"

	"tflab/internal/problem"
	"tflab/labs/internal/facts"
)

// ErrorPage is all that tflab can say of a kind of problem without seeing the code.
type ErrorPage struct {
	Kind problem.Kind
	// Summaries holds how the message starts, in each wording. It is never empty.
	Summaries []string
	// Meaning is true whatever the cause. Causes has a paragraph for each cause. Either may be empty.
	Meaning string
	Causes  []string
	// OnlyInLabs is set for a problem that tflab finds itself.
	OnlyInLabs bool
}

// ErrorPages has a page for each kind of problem that has a message.
func ErrorPages() []ErrorPage {
	kinds := problem.Kinds()
	for _, x := range ownExplanations {
		if !slices.Contains(kinds, x.kind) {
			kinds = append(kinds, x.kind)
		}
	}
	var pages []ErrorPage
	for _, kind := range kinds {
		if page := errorPage(kind); len(page.Summaries) > 0 {
			pages = append(pages, page)
		}
	}
	return pages
}

func errorPage(kind problem.Kind) ErrorPage {
	page := ErrorPage{Kind: kind, Summaries: problem.Starts(kind)}
	for _, x := range explanations {
		if x.kind != kind {
			continue
		}
		if x.summary != "" {
			page.Summaries, page.OnlyInLabs = append(page.Summaries, inGeneral(x.summary, "")), true
		}
		meaning := inGeneral(x.meaning, x.command)
		if x.cause == "" {
			page.Meaning = meaning
			continue
		}
		if where := causePlaces[x.cause]; where != "" {
			meaning = "**" + where + ":** " + meaning
		}
		if !slices.Contains(page.Causes, meaning) {
			page.Causes = append(page.Causes, meaning)
		}
	}
	return page
}

var engineStartsSentence = regexp.MustCompile(`(^|\. )ENGINE`)

// inGeneral fills in an explanation for a reader whose engine and code are not known.
func inGeneral(text, command string) string {
	return strings.NewReplacer(
		"TERRAFORM", "Terraform", "ENGINE", "your version of Terraform", "PROVIDERS", "a few providers",
		"SUBJECT", "NAME", "NAME", "`NAME`", "COMMAND", "`terraform "+command+"`",
	).Replace(engineStartsSentence.ReplaceAllString(text, "${1}Your version of Terraform"))
}

// causePlaces says when a cause applies, for the explanations that rely on the line of code that a lab shows with them.
var causePlaces = map[facts.Cause]string{
	facts.InRemoved:               "In a removed block",
	facts.InRemovedLifecycle:      "In the lifecycle of a removed block",
	facts.InMoved:                 "In a moved block",
	facts.InImport:                "In an import block",
	facts.InLifecycle:             "In a lifecycle block",
	facts.InPrecondition:          "In a precondition",
	facts.InPostcondition:         "In a postcondition",
	facts.InCall:                  "In a module call",
	facts.InProvider:              "In a provider block",
	facts.InIgnoreChanges:         "In ignore_changes",
	facts.InTriggers:              "In replace_triggered_by",
	facts.InDependsOn:             "In depends_on",
	facts.InProvidersMap:          "In the providers of a module call",
	facts.InSourceOrVersion:       "In a module's source or version",
	facts.InLifecycleFlag:         "In prevent_destroy, create_before_destroy or destroy",
	facts.InAddress:               "In the address of a moved or removed block",
	facts.DestroyOutsideLifecycle: "With destroy directly in a removed block",
	facts.DestroyInResource:       "With destroy in a resource block",
	facts.EnabledInLifecycle:      "With enabled in a lifecycle block",
	facts.EnabledOutsideLifecycle: "With enabled in a resource block, on OpenTofu",
	facts.OutsideLifecycle:        "With a lifecycle argument outside a lifecycle block",
	facts.MetaArgumentInLifecycle: "With count or a similar argument in a lifecycle block",
	facts.LifecycleInCall:         "With lifecycle in a module call",
	facts.LifecycleElsewhere:      "With a lifecycle block in the wrong place",
	facts.ProviderInCall:          "With a provider block in a module call",
	facts.BlockAsArgument:         "With an equals sign after the name of a block",
	facts.NestedTopLevelBlock:     "With one block inside another",
	facts.ProvisionerInRemoved:    "With a provisioner in a removed block",
	facts.ProvisionerElsewhere:    "With a provisioner in the wrong place",
	facts.ConditionElsewhere:      "With a condition in the wrong place",
	facts.QuotedAddress:           "With an address in quotes",
	facts.IgnoredNotAList:         "If ignore_changes is not a list",
	facts.AllInBrackets:           "With all in the list of ignore_changes",
	facts.IgnoresOutside:          "With a variable in ignore_changes",
	facts.TriggerNotResource:      "With a variable or a data source as the trigger",
	facts.NoSource:                "In a module call with no source",
	facts.LocalSource:             "With a local source",
	facts.RemovesModule:           "If the block removes a module",
	facts.RemovesResource:         "If the block removes a resource",
	facts.NoSuchOutput:            "After the name of a module",
}
