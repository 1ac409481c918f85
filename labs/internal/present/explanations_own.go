package present

import (
	"tflab/internal/problem"
	"tflab/runner/engine"
)

const wayBack = "That doesn't mean that anything was destroyed. Undo goes back to before the last apply, and " +
	"reset to the start." +
	"Each takes the code back too, and keeps your later edits in a snapshot."

// What tflab finds itself.
var ownExplanations = []explanation{
	{kind: problem.Backend, summary: "A lab can't have a backend or cloud block",
		meaning: "It would move the state out of this folder, where tflab grades it and undo restores it, and a " +
			"remote one would call out. Delete the block."},
	{kind: problem.ForeignProvider, summary: "The course doesn't carry a provider called SUBJECT",
		meaning: "Labs run offline, on PROVIDERS, and on terraform_data. Check the spelling, or delete the block."},
	{kind: problem.RemoteState, summary: "A lab can read only a state that lies in its own workspace",
		meaning: "Labs run offline. Write `backend = \"local\"`, and in `config` a relative `path`, such as \"../other/terraform.tfstate\"."},
	{kind: problem.SourceOutside, summary: "The source SUBJECT is outside the workspace",
		meaning: "A source is relative to the file that holds the call. Keep the module inside this folder."},
	{kind: problem.SourceRemote, summary: "The source SUBJECT would be downloaded",
		meaning: "Labs run offline. A folder's source starts with ./ or ../, and a lab's published modules are at " + engine.ModuleHost + "."},
	{kind: problem.SourceNotLiteral, summary: "In a lab, a module's source must be a plain string",
		meaning: `tflab has to know that it stays in the workspace. Write it out, as in "./modules/app": it is relative to this file.`},
	{kind: problem.OtherWorkspace, summary: "The workspace SUBJECT is selected, and the lab's state is in \"default\"",
		command: "workspace select default",
		meaning: "Run COMMAND."},
	{kind: problem.StateMissing, summary: "terraform.tfstate is missing", meaning: wayBack},
	{kind: problem.StateEmpty, summary: "terraform.tfstate is empty", meaning: wayBack},
	{kind: problem.StateDamaged, summary: "terraform.tfstate is cut short or damaged", meaning: wayBack},
	{kind: problem.NotInitialised, summary: "The workspace is not initialised: .terraform/providers is missing",
		command: "init",
		meaning: "Run COMMAND."},
	{kind: problem.NotConfirmed, summary: "Nothing was changed",
		meaning: "Terraform goes ahead only if you type `yes` in full."},
}
