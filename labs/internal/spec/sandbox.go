package spec

import (
	"embed"
	"io/fs"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/gocty"

	"tflab/labs/internal/filetree"
)

//go:embed sandbox
var sandboxFolder embed.FS

const sandboxTask = "There is no task here, and nothing is graded. Change the code, read the plan, apply it, and undo it."

// SandboxFiles are the files of the sandbox, which is a lab with no checks.
// With a lab, they are for a workspace that begins as that lab's does. With nil, it has its own starter.
func SandboxFiles(from *Lab) (filetree.Tree, error) {
	folder, err := fs.Sub(sandboxFolder, "sandbox")
	if err != nil {
		return nil, err
	}
	files, err := filetree.FromFS(folder)
	if err != nil {
		return nil, err
	}
	definition, task := hclwrite.NewEmptyFile(), sandboxTask
	if from != nil {
		task += " This workspace began from the starter of `" + from.ID + "`."
		definition.Body().SetAttributeValue("open", cty.StringVal(from.Open))
		if len(from.RootNames) > 0 {
			roots, _ := gocty.ToCtyValue(from.RootNames, cty.List(cty.String)) // strings always convert
			definition.Body().SetAttributeValue("roots", roots)
		}
		files = files.Take(from.Files, func(name string) bool { return filetree.Under(name, "registry") })
	}
	definition.Body().SetAttributeValue("task", cty.StringVal(task))
	files["lab.hcl"] = filetree.Text(string(definition.Bytes()))
	return files, nil
}
