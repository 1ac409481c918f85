package review

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"tflab/internal/address"
	"tflab/internal/textfile"
)

const maxPlanSize = 256 << 20

// planFile is the part of a plan that a review needs. Its values are sealed, and can only be compared.
type planFile struct {
	FormatVersion   string           `json:"format_version"`
	Errored         bool             `json:"errored"`
	Complete        *bool            `json:"complete"`
	ResourceChanges []resourceChange `json:"resource_changes"`
	ResourceDrift   []resourceChange `json:"resource_drift"`
	PlannedValues   present          `json:"planned_values"`
	Configuration   struct {
		Root plannedModule `json:"root_module"`
	} `json:"configuration"`

	// These give away the files that people mistake for a plan.
	StreamLevel present `json:"@level"`
	Lineage     present `json:"lineage"`
	StateValues present `json:"values"`
	Encrypted   present `json:"encrypted_data"`
}

// plannedModule is the module calls in the code that was planned.
type plannedModule struct {
	Calls map[string]struct {
		Module plannedModule `json:"module"`
	} `json:"module_calls"`
}

func (m plannedModule) declares(calls []address.Call) bool {
	if len(calls) == 0 {
		return true
	}
	call, ok := m.Calls[calls[0].Name]
	return ok && call.Module.declares(calls[1:])
}

type resourceChange struct {
	Address         string `json:"address"`
	PreviousAddress string `json:"previous_address"`
	Mode            string `json:"mode"`
	Type            string `json:"type"`
	Deposed         string `json:"deposed"`
	ActionReason    string `json:"action_reason"`
	Change          struct {
		Actions         []string     `json:"actions"`
		Importing       *struct{}    `json:"importing"`
		ReplacePaths    [][]any      `json:"replace_paths"`
		Before          sealedValues `json:"before"`
		BeforeIdentity  sealedValues `json:"before_identity"`
		After           sealedValues `json:"after"`
		AfterUnknown    sealedValues `json:"after_unknown"`
		BeforeSensitive any          `json:"before_sensitive"`
		AfterSensitive  any          `json:"after_sensitive"`
	} `json:"change"`
}

func (rc resourceChange) steps() string { return strings.Join(rc.Change.Actions, "-then-") }

func (rc resourceChange) unmanaged() bool { return rc.Mode == "data" || rc.Mode == "ephemeral" }

// present records that a property is there, and drops its value.
type present bool

func (p *present) UnmarshalJSON([]byte) error {
	*p = true
	return nil
}

func notAPlan(what string) error {
	return fmt.Errorf(`%s. To get a plan in JSON, run:
  terraform plan -out=tfplan
  terraform show -json tfplan > plan.json`, what)
}

func readPlan(r io.Reader, limit int64) (*planFile, error) {
	src, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, fmt.Errorf("reading the plan: %w", err)
	}
	if int64(len(src)) > limit {
		return nil, fmt.Errorf("the input is over the limit of %d MiB for a plan; plan a smaller part of the code", limit>>20)
	}
	if looksLikeUTF16(src) {
		return nil, errors.New("the input looks like UTF-16 with no byte order mark; save the plan as UTF-8")
	}
	// Decoding copies its input twice, which a large plan that is plain JSON already can do without.
	if !bytes.HasPrefix(src, []byte("{")) {
		src = []byte(textfile.Decode(src))
	}
	src = bytes.TrimSpace(src)
	switch {
	case len(src) == 0:
		return nil, notAPlan("the input is empty")
	case bytes.HasPrefix(src, []byte("PK\x03\x04")):
		return nil, notAPlan("this is a binary plan, which only the engine can read")
	case bytes.HasPrefix(src, []byte("[command]")):
		return nil, errors.New("the setup-terraform action's wrapper has written its own lines around the plan; set terraform_wrapper: false")
	case src[0] != '{':
		return nil, notAPlan("the input is not a JSON object")
	}
	var plan planFile
	dec := json.NewDecoder(bytes.NewReader(src))
	if err := dec.Decode(&plan); err != nil {
		return nil, notAPlan(describeJSONError(err))
	}
	major, _, _ := strings.Cut(plan.FormatVersion, ".")
	switch {
	case bool(plan.StreamLevel):
		return nil, notAPlan(`this is the log that "plan -json" streams, not the plan itself`)
	case bool(plan.Encrypted):
		return nil, notAPlan("this is an encrypted plan or state, which only the engine can read")
	case bool(plan.Lineage):
		return nil, notAPlan("this is a state file, not a plan")
	case bool(plan.StateValues):
		return nil, notAPlan(`this is state, which "show -json" prints when it is given no plan file`)
	case major == "" || !bool(plan.PlannedValues) && plan.ResourceChanges == nil && !plan.Errored:
		return nil, notAPlan("this JSON is not a plan")
	case major != "0" && major != "1":
		return nil, fmt.Errorf("the plan has format version %q, and tflab reads up to 1.x; try a newer tflab", plan.FormatVersion)
	case dec.InputOffset() < int64(len(src)):
		return nil, errors.New("more text follows the plan; give each plan a file of its own, with nothing else in it")
	}
	return &plan, nil
}

// looksLikeUTF16 reports whether exactly one of the first two bytes is zero, as in an ASCII character in UTF-16.
func looksLikeUTF16(src []byte) bool {
	return len(src) >= 2 && (src[0] == 0) != (src[1] == 0)
}

// describeJSONError leaves out the decoder's own words, which can quote the input.
func describeJSONError(err error) string {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("the input is not valid JSON at byte %d", syntax.Offset)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("this JSON is not a plan: %q has the wrong type", mismatch.Field)
	}
	return "the JSON stops before its end, as if the file was cut short"
}
