kind  = "read"
topic = "module-dependencies"
lab   = "modules-provider-trap"

outcomes = ["nothing", "replace", "destroy", "forget", "error"]

name    = "old_${services[0]}"
address = "module.${name}.random_id.server"
purpose = "We have switched off the old ${services[0]} service, so its server must be destroyed."

call         = "module \"${name}\" {\nsource = \"./modules/${name}\"\n}"
deleted_call = "-module \"${name}\" {\n-source = \"./modules/${name}\"\n-}"
child        = "=== modules/${name}/main.tf"
server       = "resource \"random_id\" \"server\" {\nbyte_length = 4\n}"
requirement  = "terraform {\nrequired_providers {\nrandom = { source = \"hashicorp/random\" } #!\n}\n}\n"
stuck        = "Its module call is deleted, and state says that it uses the module's own provider block."

wrong_reasons = [
  stuck,
  "Its module call is deleted, and state says that it uses the root module's provider.",
  "Its module call stays, and it now uses the root module's provider.",
  "A module that has `required_providers` can't be deleted in one step.",
]

case "own-provider" {
  change      = join("\n", [deleted_call, child, "provider \"random\" {} #!\n", server])
  subjects    = [{ address = address, gets = "error", wanted = ["destroy"] }]
  reason      = stuck
  explanation = "Deleting the call also takes away the module's provider block, which Terraform needs to destroy the server."
}

case "both-at-once" {
  change      = join("\n", ["+provider \"random\" {}\n+", deleted_call, child, "-provider \"random\" {} #!\n-", server])
  subjects    = [{ address = address, gets = "error", wanted = ["destroy"] }]
  reason      = stuck
  explanation = "A provider block in the root does not help yet. Move the block and apply first, and delete the call in a later change."
}

case "first-step" {
  purpose     = "This prepares to switch off the old ${services[0]} service. Its server must stay as it is for now."
  change      = join("\n", ["+provider \"random\" {}\n+", call, child, "-provider \"random\" {} #!\n-", server])
  subjects    = [{ address = address, gets = "nothing" }]
  reason      = "Its module call stays, and it now uses the root module's provider."
  explanation = "The apply reports no changes, but it records the root's provider in state. After that, the call can be deleted."
}

case "only-a-requirement" {
  change      = join("\n", [deleted_call, child, requirement, server])
  subjects    = [{ address = address, gets = "destroy" }]
  reason      = "Its module call is deleted, and state says that it uses the root module's provider."
  explanation = "`required_providers` only says which provider the module needs. It is not a provider block, so nothing is lost with the call."
}

case "removed-block" {
  purpose     = "The ${team} team takes over the old ${services[0]} service, so we stop managing its server. It must not be destroyed."
  change      = join("\n", [deleted_call, "+removed {\n+from = module.${name}\n+\n+lifecycle {\n+destroy = false\n+}\n+}", child, "provider \"random\" {} #!\n", server])
  subjects    = [{ address = address, gets = "error", wanted = ["forget"] }]
  reason      = stuck
  explanation = "A `removed` block does not avoid this error. Move the provider block to the root and apply first."
}
