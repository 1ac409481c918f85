kind  = "read"
topic = "imports"
lab   = "migrate-adopt"

outcomes = ["import", "create", "replace", "error"]

name    = "${services[0]}_key"
address = "random_id.${name}"
id      = import_ids[0]
purpose = "The ${services[0]} service already has a key of 8 bytes, with the id `${id}`. Terraform must manage it from now on, and its value must stay the same."

block    = "+resource \"random_id\" \"${name}\" {\n+byte_length = 8\n+}"
imported = "+\n+import {\n+to = ${address}\n+id = \"${id}\"\n+}"
wanted   = ["import"]

case "matches" {
  lab         = "removed-recover"
  change      = "${block}\n${replace(imported, "\"\n", "\" #!\n")}"
  subjects    = [{ address = address, gets = "import" }]
  reason      = "An `import` block names it, and its block matches the existing object."
  explanation = "Terraform reads the object and compares it with the code. They are the same, so it only adds the object to state."
}

case "no-import" {
  lab         = "removed-recover"
  change      = "+# This is the existing key, ${id}.\n${replace(block, "\" {", "\" { #!")}"
  subjects    = [{ address = address, gets = "create", wanted = wanted }]
  reason      = "No `import` block names it."
  explanation = "Terraform never looks for an existing object by itself. A block with nothing in state means a new object."
}

case "differs" {
  change      = "${replace(block, "= 8", "= ${pick([4, 16])} #!")}\n${imported}"
  subjects    = [{ address = address, gets = "replace", wanted = wanted }]
  reason      = "It is imported, but its block differs in an argument that needs a new object."
  explanation = "An import does not protect an object. The same plan imports it, and then replaces it to match the code."
}

case "keepers" {
  change      = "${replace(block, "= 8", "= 8\n+keepers = { team = \"${team}\" } #!")}\n${imported}"
  subjects    = [{ address = address, gets = "replace", wanted = wanted }]
  reason      = "It is imported, but its block differs in an argument that needs a new object."
  explanation = "The imported key has no `keepers`, and a change to `keepers` replaces it. Add nothing to the block until the import is done."
}

case "wrong-to" {
  change      = "${block}\n${replace(imported, "to = ${address}", "to = random_id.${services[0]} #!")}"
  subjects    = [{ address = address, gets = "error", wanted = wanted }]
  reason      = "An `import` block names an address that the code does not declare."
  explanation = "Unlike a wrong `from` in a `moved` or `removed` block, a wrong `to` in an `import` block stops the plan."

  wrong_reasons = [
    "Terraform ignores an `import` block whose `to` matches nothing.",
    "Terraform finds the resource block by the `id`.",
    "It is imported, but its block differs in an argument that needs a new object.",
  ]
}

case "one-key-left-out" {
  purpose     = "Two regions already have a secret of 8 bytes each. Terraform must manage both from now on, and their values must stay the same."
  change      = <<-EOT
    +resource "random_id" "${name}" {
    +  for_each = toset(["${regions[0]}", "${regions[1]}"])
    +  byte_length = 8
    +}
    +
    +import {
    +  to = ${address}["${regions[0]}"] #!
    +  id = "${id}"
    +}
  EOT
  subjects    = [{ address = "${address}[\"${regions[1]}\"]", gets = "create", wanted = wanted }, { address = "${address}[\"${regions[0]}\"]", gets = "import" }]
  reason      = "No `import` block names it."
  explanation = "An `import` block without `for_each` imports one instance. Each other instance is created."

  wrong_reasons = [
    "An `import` block for one instance covers the other instances too.",
    "Terraform finds an existing object by its instance key.",
    "An `import` block can't name an instance of a resource with `for_each`.",
  ]
}

case "into-an-instance" {
  change      = "${replace(block, "+byte", "+count = 1\n+\n+byte")}\n${replace(imported, "to = ${address}", "to = ${address}[0] #!")}"
  subjects    = [{ address = "${address}[0]", gets = "import" }]
  reason      = "An `import` block names it, and its block matches the existing object."
  explanation = "`to` can name one instance. Terraform reads the object, finds that it matches the code, and only adds it to state."
}
