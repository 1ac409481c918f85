kind  = "read"
topic = "hand-over"
lab   = "removed-module"

outcomes = ["nothing", "destroy", "forget", "error"]

name    = files[0].name
call    = "module.${name}"
purpose = "The ${team} team takes over ${files[0].what} and its key, so we stop managing both. Neither may be destroyed. The module has two resources, `local_file.data` and `random_id.key`."

deleted_call = <<-EOT
  -module "${name}" {
  -  source = "./modules/store"
  -  path = "${files[0].path}"
  -}
EOT
forgets      = "+\n+lifecycle {\n+destroy = false\n+}\n+}"
key          = "${call}.random_id.key"
data         = "${call}.local_file.data"

wrong_reasons = [
  "A `removed` block names the module call, and so covers all that is inside it.",
  "Its module call is deleted, and no `removed` block covers it.",
  "The module's folder still holds its resource block, so Terraform keeps it.",
  "A `removed` block for one resource covers the rest of its module too.",
]

case "whole-module" {
  change      = "${deleted_call}+removed {\n+from = ${call} #!\n${forgets}"
  subjects    = [{ address = pick([key, data]), gets = "forget" }]
  reason      = "A `removed` block names the module call, and so covers all that is inside it."
  explanation = "With a module call in `from`, the plan has one forget for each resource in the module."
}

case "call-deleted" {
  change      = replace(deleted_call, "\" {", "\" { #!")
  subjects    = [{ address = pick([key, data]), gets = "destroy", wanted = ["forget"] }]
  reason      = "Its module call is deleted, and no `removed` block covers it."
  explanation = "When you delete a module call, Terraform destroys everything inside it."
}

case "one-resource" {
  change      = "${deleted_call}+removed {\n+from = ${data} #!\n${forgets}"
  subjects    = [{ address = key, gets = "destroy", wanted = ["forget"] }, { address = data, gets = "forget" }]
  reason      = "Its module call is deleted, and no `removed` block covers it."
  explanation = "This block covers one resource. The module's other resource loses its call too, and is destroyed."
}

case "source-name" {
  change      = "${deleted_call}+removed {\n+from = module.store #!\n${forgets}"
  subjects    = [{ address = pick([key, data]), gets = "destroy", wanted = ["forget"] }]
  reason      = "Its module call is deleted, and no `removed` block covers it."
  explanation = "An address uses the name of the call, and not the name of the module's folder. A `from` that matches nothing is ignored."
}

case "quoted" {
  lab         = "removed-troubleshoot"
  change      = "${deleted_call}+removed {\n+from = \"${call}\" #!\n${forgets}"
  subjects    = [{ address = pick([key, data]), gets = "error", wanted = ["forget"] }]
  reason      = "The value of `from` is not written as an address."
  explanation = "An address has no quotes around it. In quotes it is a string, which `from` does not accept."

  wrong_reasons = [
    "A `removed` block with this `from` covers all that is inside the module.",
    "Terraform ignores this `from` without a warning.",
    "A `removed` block can't name a whole module.",
  ]
}

case "retired" {
  purpose     = "Nobody uses ${files[0].what} or its key any more, so both must be deleted. The module has two resources, `local_file.data` and `random_id.key`."
  change      = replace(deleted_call, "\" {", "\" { #!")
  subjects    = [{ address = pick([key, data]), gets = "destroy" }]
  reason      = "Its module call is deleted, and no `removed` block covers it."
  explanation = "When you delete a module call, Terraform destroys everything inside it. Here that is what the description asks for."
}
