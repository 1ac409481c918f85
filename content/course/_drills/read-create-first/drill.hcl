kind  = "read"
topic = "create-first"
lab   = "lifecycle-replace-gap"

outcomes = ["nothing", "update", "replace", "create-first"]

service = services[0]
address = "local_file.${service}"
old     = pick([3, 7, 11, 24])
purpose = "This ships release ${old + 1} of the ${service} server. A file stands for the server, and there must always be one, during the apply and after it."

release   = "locals {\n-release = ${old}\n+release = ${old + 1}\n}\n"
opening   = "resource \"local_file\" \"${service}\" {"
own_name  = "filename = \"out/${service}-$${local.release}.txt\""
content   = "content = \"release $${local.release}\""
lifecycle = "+\n+lifecycle {\n+create_before_destroy = true #!\n+}"
wanted    = ["create-first"]

case "own-name" {
  change      = join("\n", [release, opening, own_name, content, lifecycle, "}"])
  subjects    = [{ address = address, gets = "create-first" }]
  reason      = "It has `create_before_destroy`, and the new object has a name of its own."
  explanation = "The old file and the new file have different names, so both can exist for a moment."
}

case "default-order" {
  change      = join("\n", [release, "${opening} #!", own_name, content, "}"])
  subjects    = [{ address = address, gets = "replace", wanted = wanted }]
  reason      = "Neither it nor a resource that depends on it has `create_before_destroy`."
  explanation = "By default Terraform destroys the old object first, even when the new one has another name."
}

case "same-name" {
  lab         = "lifecycle-name-clash"
  change      = join("\n", [release, opening, "filename = \"out/${service}.txt\" #!", content, replace(lifecycle, " #!", ""), "}"])
  subjects    = [{ address = address, gets = "create-first" }]
  harm        = "run.ok && !exists(\"out/${service}.txt\")"
  reason      = "It has `create_before_destroy`, but the new object has the same name as the old one."
  explanation = "The plan looks right, but destroying the old file deletes the new one, which has the same name. The apply succeeds, and no server is left."
}

case "on-a-dependent" {
  change = join("\n", [
    release, opening, own_name, content, "}", "",
    "resource \"random_id\" \"route\" {", "byte_length = 4", "keepers = { target = ${address}.filename }", lifecycle, "}",
  ])
  subjects    = [{ address = address, gets = "create-first" }]
  reason      = "A resource that depends on it has `create_before_destroy`."
  explanation = "`create_before_destroy` spreads from a resource to everything that it depends on."

  wrong_reasons = [
    "`create_before_destroy` affects only the resource whose block holds it.",
    "Terraform creates first whenever the new object has another name.",
    "A resource that it depends on has `create_before_destroy`.",
  ]
}

case "on-a-dependency" {
  change = join("\n", [
    release, "resource \"random_id\" \"build\" {", "byte_length = 4", "keepers = { release = local.release }", lifecycle, "}", "",
    opening, "filename = \"out/${service}-$${random_id.build.hex}.txt\"", content, "}",
  ])
  subjects    = [{ address = address, gets = "replace", wanted = wanted }]
  reason      = "Neither it nor a resource that depends on it has `create_before_destroy`."
  explanation = "`create_before_destroy` spreads only to what a resource depends on. Here the id has it, and the id does not depend on the server."

  wrong_reasons = [
    "It gets `create_before_destroy` from the resource that it depends on.",
    "Terraform creates first whenever the new object has another name.",
    "A resource that depends on it has `create_before_destroy`.",
  ]
}

case "ignored" {
  lab         = "lifecycle-ignore-drift"
  change      = join("\n", [release, opening, own_name, content, "+\n+lifecycle {\n+create_before_destroy = true\n+ignore_changes = all #!\n+}", "}"])
  subjects    = [{ address = address, gets = "nothing", wanted = wanted }]
  reason      = "`ignore_changes` hides the change to its arguments."
  explanation = "`create_before_destroy` only orders a replacement. Here every change is ignored, so there is no replacement, and the release is never shipped."

  wrong_reasons = [
    "`ignore_changes` has no effect until it has been applied once.",
    "`create_before_destroy` takes priority over `ignore_changes`.",
    "`ignore_changes` covers only changes that are made outside Terraform.",
  ]
}
