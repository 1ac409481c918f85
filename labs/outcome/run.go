package outcome

// Run is one engine command.
type Run struct {
	// Command is as a person would type it.
	Command string
	// Root is the folder that it ran in. It is empty for the workspace's own.
	Root     string
	OK       bool
	ExitCode int
	// Planned is set when Changes is the command's whole plan, and Applied when it was carried out.
	Planned, Applied bool
	Changes          []Change
	Unchanged        int
	// Effects is what an apply did besides its changes, such as running a provisioner.
	Effects []string
	// Summary is the engine's own closing line.
	Summary  string
	Problems []Problem
	// Output is the engine's text, and JSON the saved plan, if it was read.
	Output, JSON string
	Timeline     *Timeline
}

// Failed reports whether the engine gave an error. A command can also exit non-zero to say something.
func (r *Run) Failed() bool { return len(r.Problems) > 0 && !r.Problems[0].Warning }

// Destroyed counts the changes that lose an object.
func (r *Run) Destroyed() int {
	n := 0
	for _, c := range r.Changes {
		if c.Destroys {
			n++
		}
	}
	return n
}

// Change is one line of a plan, with what it means for code, state and disk.
type Change struct {
	// Symbol is the engine's, such as "-/+". Action is a word, such as "replace".
	Symbol, Action, Address string
	Code, State, Disk       string
	// Notes say why, and which values change.
	Notes []string
	// Destroys is set when an existing object is lost.
	Destroys bool
	// Effect and File are what Disk says in words. File is empty when it has none, or its name is not known yet.
	Effect DiskEffect
	File   string
	// What says what happens, and reads on from the address: "is destroyed, which deletes out/report.txt".
	What string
	// Why starts with "because", and may hold Markdown code spans. It is empty if the run doesn't tell.
	Why string
	// Source is the block that causes the change. It is zero if that block is gone.
	Source Place
	// TextFrom and TextTo are the half-open range of lines in Run.Output, counted from 0, in which Terraform's own
	// plan text describes the change. Both are 0 if the run has no such text.
	TextFrom, TextTo int
	// OnCloud is a sentence on what the loss would be on a real cloud. It is set only if Destroys is.
	OnCloud string
}

// Place is a line of a file. File is a slash path that is relative to the workspace.
type Place struct {
	File string
	Line int
}

// DiskEffect is what a change does to the file that its object stands for.
type DiskEffect string

// The effects.
const (
	NoFile   DiskEffect = "no file"
	Keeps    DiskEffect = "keeps"
	Writes   DiskEffect = "writes"
	Rewrites DiskEffect = "rewrites"
	Deletes  DiskEffect = "deletes"
)

// Playback is a script as it went.
type Playback struct {
	Title string
	Beats []Beat
}

// Beat is one thing to show: words, edits or a command.
type Beat struct {
	Say   string
	Diffs []Diff
	// Run is nil for a command that has not been run.
	Command string
	Run     *Run
}

// Last is the final command's run, or nil.
func (p *Playback) Last() *Run {
	for i := len(p.Beats) - 1; i >= 0; i-- {
		if p.Beats[i].Run != nil {
			return p.Beats[i].Run
		}
	}
	return nil
}

// Diff is the change to one file.
type Diff struct {
	Path             string
	Created, Deleted bool
	// From is set for a file that was only renamed.
	From string
	// Lines are those of a unified diff, each starting with a space, "+", "-" or "@@".
	Lines []string
}
