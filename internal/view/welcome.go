package view

// The welcome's text is true of any course. The short form is for a small window.
const (
	WelcomeAbout = "tflab teaches Terraform by having you run it. Every plan and apply is real, " +
		"but it manages only files on this machine. You need no cloud account, and a mistake costs nothing."
	WelcomeShort = "tflab teaches Terraform with real runs on local files. In each lab you read a lesson, " +
		"then edit, plan and apply until the checks pass. You can undo any apply."
)

// WelcomeSteps say how a lab works.
var WelcomeSteps = []string{
	"Read a short lesson, and predict what Terraform will do.",
	"Do the task: edit the code, read the plan, and apply it.",
	"Checks tell you what is left to do. You can ask for a hint, and undo any apply.",
}
