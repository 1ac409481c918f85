package review

import "context"

// roleHints is what tells a folder's role from outside its own code.
type roleHints struct {
	// terragruntFiles are the absolute names of the terragrunt.hcl files in the tree.
	terragruntFiles []string
	// reasons holds the evidence for each folder's role.
	reasons map[*folder]RoleReason
}

const terragruntFile = "terragrunt.hcl"

// readRoleHints runs between the walk and the load.
func (t *tree) readRoleHints(ctx context.Context) error { return ctx.Err() }
