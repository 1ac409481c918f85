package present

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflab/internal/textfile"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
	"tflab/labs/outcome"
)

// Blocks cuts the blocks of some resources out of the root module's files. It leaves out an address that has none.
func Blocks(files filetree.Tree, addresses []string) []outcome.Block {
	var blocks []outcome.Block
	for _, address := range addresses {
		if text := resourceText(files, address); text != "" {
			lines := slices.DeleteFunc(strings.Split(safetext.Text(text), "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
			blocks = append(blocks, outcome.Block{Address: address, Lines: lines})
		}
	}
	return blocks
}

func resourceText(files filetree.Tree, address string) string {
	for _, name := range files.Paths() {
		if path.Dir(name) != "." || path.Ext(name) != ".tf" {
			continue
		}
		source := []byte(textfile.Decode(files[name].Data))
		file, diags := hclsyntax.ParseConfig(source, name, hcl.InitialPos)
		if diags.HasErrors() {
			continue
		}
		for _, block := range file.Body.(*hclsyntax.Body).Blocks {
			if block.Type == "resource" && strings.Join(block.Labels, ".") == address {
				return string(block.Range().SliceBytes(source))
			}
		}
	}
	return ""
}
