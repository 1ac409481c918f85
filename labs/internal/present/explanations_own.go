package present

import (
	"tflab/internal/problem"
	"tflab/runner/engine"
)

const wayBack = "That doesn't mean that anything was destroyed. Undo goes back to before the last apply, and reset " +
	"goes back to the start. Both also restore the code, and keep your later edits in a snapshot."

// What tflab finds itself.
var ownExplanations = []explanation{
	{kind: problem.Backend, summary: "A lab can't have a backend or cloud block",
		meaning: "It would move the state out of this folder, where tflab grades it and undo restores it. A remote " +
			"backend would also use the network. Delete the block."},
	{kind: problem.ForeignProvider, summary: "The course doesn't include a provider called SUBJECT",
		meaning: "Labs run offline, and can use only PROVIDERS, plus the built-in terraform_data. Check the spelling, " +
			"or delete the block."},
	{kind: problem.RemoteState, summary: "A lab can read only a state that is in its own workspace",
		meaning: "Labs run offline. Write `backend = \"local\"`, and give `config` a relative `path`, such as " +
			"\"../other/terraform.tfstate\"."},
	{kind: problem.SourceOutside, summary: "The source SUBJECT is outside the workspace",
		meaning: "A source is relative to the file that contains the module block. Keep the module inside this " +
			"folder."},
	{kind: problem.SourceRemote, summary: "The source SUBJECT would be downloaded",
		meaning: "Labs run offline. A folder's source starts with ./ or ../, and a lab's published modules are at " + engine.ModuleHost + "."},
	{kind: problem.SourceNotLiteral, summary: "In a lab, a module's source must be a plain string",
		meaning: `tflab has to know that the module is inside the workspace. Write a path relative to this file, such as "./modules/app".`},
	{kind: problem.OtherWorkspace, summary: "The workspace SUBJECT is selected, and the lab's state is in \"default\"",
		command: "workspace select default",
		meaning: "Run COMMAND."},
	{kind: problem.StateMissing, summary: "terraform.tfstate is missing", meaning: wayBack},
	{kind: problem.StateEmpty, summary: "terraform.tfstate is empty", meaning: wayBack},
	{kind: problem.StateDamaged, summary: "terraform.tfstate is incomplete or damaged", meaning: wayBack},
	{kind: problem.NotInitialised, summary: "The workspace is not initialised: .terraform/providers is missing",
		command: "init",
		meaning: "Run COMMAND."},
	{kind: problem.NotConfirmed, summary: "Nothing was changed",
		meaning: "TERRAFORM continues only if you type `yes` in full."},
}
