kind  = "read"
topic = "prevent-destroy"
lab   = "lifecycle-prevent-destroy"

outcomes = ["nothing", "update", "move", "replace", "destroy", "error"]

name    = "${pick(["orders", "users", "ledger", "tickets"])}_db"
address = "terraform_data.${name}"
wrong_reasons = [
  "The change needs no destroy, so `prevent_destroy` has nothing to refuse.",
  "The change would destroy it, and the new code has `prevent_destroy` for its address in state.",
  "The change would destroy it, and the new code has no `prevent_destroy` for its address in state.",
  "State remembers that it had `prevent_destroy` at the last apply.",
]

about = "A change to `triggers_replace` replaces this database."

opening    = "resource \"terraform_data\" \"${name}\" {"
arguments  = "triggers_replace = { region = \"${regions[0]}\" }\ninput = { size_gb = 100 }"
new_region = "-triggers_replace = { region = \"${regions[0]}\" }\n+triggers_replace = { region = \"${regions[1]}\" } #!\ninput = { size_gb = 100 }"
protection = "\nlifecycle {\nprevent_destroy = true\n}"
renamed    = "-${opening}\n+resource \"terraform_data\" \"${team}_${name}\" { #!"

case "resized" {
  purpose     = "This gives the database more disk space. The data must not be lost. ${about}"
  change      = join("\n", [opening, "triggers_replace = { region = \"${regions[0]}\" }\n-input = { size_gb = 100 }\n+input = { size_gb = ${pick([150, 200, 500])} } #!", protection, "}"])
  subjects    = [{ address = address, gets = "update" }]
  reason      = "The change needs no destroy, so `prevent_destroy` has nothing to refuse."
  explanation = "`prevent_destroy` refuses only a plan that destroys the object. It allows an update in place."
}

case "replaced" {
  purpose     = "This moves the database to the `${regions[1]}` region. The data must not be lost. ${about}"
  change      = join("\n", [opening, new_region, protection, "}"])
  subjects    = [{ address = address, gets = "error", wanted = ["update"] }]
  reason      = "The change would destroy it, and the new code has `prevent_destroy` for its address in state."
  explanation = "A replacement includes a destroy, so `prevent_destroy` stops the whole plan."
}

case "protection-deleted" {
  lab         = "lifecycle-retire"
  purpose     = "This moves the database to the `${regions[1]}` region, and fixes the error in yesterday's plan. The data must not be lost. ${about}"
  change      = join("\n", [opening, replace(new_region, " #!", ""), "-\n-lifecycle {\n-prevent_destroy = true #!\n-}", "}"])
  subjects    = [{ address = address, gets = "replace", wanted = ["update"] }]
  reason      = "The change would destroy it, and the new code has no `prevent_destroy` for its address in state."
  explanation = "`prevent_destroy` is read from the code, and is not kept in state. It stops working in the same change that deletes it."
}

case "renamed" {
  purpose     = "This renames the database's block to show which team owns it. The data must not be lost."
  change      = join("\n", [renamed, arguments, protection, "}"])
  subjects    = [{ address = address, gets = "destroy", wanted = ["move"] }]
  reason      = "The change would destroy it, and the new code has no `prevent_destroy` for its address in state."
  explanation = "After a rename without a `moved` block, `prevent_destroy` protects the new address. The old address has no block, so nothing protects it."
}

case "renamed-and-moved" {
  lab         = "migrate-rename"
  purpose     = "This renames the database's block to show which team owns it. The data must not be lost."
  change      = join("\n", [replace(renamed, " #!", ""), arguments, protection, "}", "+\n+moved {\n+from = ${address} #!\n+to = terraform_data.${team}_${name}\n+}"])
  subjects    = [{ address = address, gets = "move" }]
  reason      = "The change needs no destroy, so `prevent_destroy` has nothing to refuse."
  explanation = "A `moved` block changes only the address, so the object is not destroyed."
}

case "switched-off" {
  lab         = "lifecycle-retire"
  address     = "terraform_data.${name}[0]"
  purpose     = "The data has been copied elsewhere, so the database must be deleted."
  change      = join("\n", ["locals {\n-keep_database = true\n+keep_database = false #!\n}\n", opening, "count = local.keep_database ? 1 : 0\n", arguments, protection, "}"])
  subjects    = [{ address = address, gets = "error", wanted = ["destroy"] }]
  reason      = "The change would destroy it, and the new code has `prevent_destroy` for its address in state."
  explanation = "The block is still in the code, so its `prevent_destroy` still covers the instance in state. To destroy the database, remove `prevent_destroy`, apply, and then add it back."
}

case "on-another" {
  purpose = "This moves the database to the `${regions[1]}` region. The data must not be lost. ${about}"
  change = join("\n", [
    opening, new_region, "}", "",
    "resource \"terraform_data\" \"${name}_backups\" {", "input = { days = 30 }", protection, "}",
  ])
  subjects    = [{ address = address, gets = "replace", wanted = ["update"] }]
  reason      = "The change would destroy it, and the new code has no `prevent_destroy` for its address in state."
  explanation = "`prevent_destroy` protects only the resource whose block holds it."
}
