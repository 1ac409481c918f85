grading = 2
minutes = 10

task = <<-EOT
  The Lima store has closed. Destroy its database and its config file, and keep
  those of the other stores. More stores may close, so use the store's name
  as the key of both resources, as in `random_id.database["oslo"]`. `var.stores`
  must still accept a list of names, and the output `databases` must still map
  each open store to its database. Apply your change.
EOT

takeaway = <<-EOT
  With `count`, an object is known by its position, so removing an item from
  the middle of a list replaces or reassigns every object after it. Use
  `for_each` for objects that have names. To convert, write one `moved` block
  for each instance of each resource, from `NAME[0]` to `NAME["key"]`. Take the
  indexes from the state. Apply the moves first, and remove the item afterwards.
EOT

on_cloud = {
  "random_id.database" = "On a real cloud, this would be one store's database, and all of that store's sales records would be deleted."
  "local_file.config"  = "On a real cloud, this would be one store's settings, and that store could not reach its database without them."
}

probe "oslo-closes" {
  title       = "The Oslo store closes too"
  unprotected = true

  tf "plan" { args = ["-var=stores=[\"cairo\"]"] }
}

locals {
  # The address that each object of an open store must reach, and its address at the start.
  moves = {
    "random_id.database[\"oslo\"]"  = "random_id.database[0]"
    "random_id.database[\"cairo\"]" = "random_id.database[2]"
    "local_file.config[\"oslo\"]"   = "local_file.config[0]"
    "local_file.config[\"cairo\"]"  = "local_file.config[2]"
  }
  not_moved = [for new, old in local.moves : new if !survived(old, new)]

  # By id, so that an object is recognised at any address.
  owners = { for new, old in local.moves : was(old, "id") => split("\"", new)[1] }
  at_risk = [
    for address, c in plan.changes : address
    if contains(["delete", "replace", "forget"], c.action) &&
    contains(keys(local.owners), try(state.resources[coalesce(c.moved_from, address)].id, ""))
  ]
  at_risk_stores = distinct([
    for address in local.at_risk : local.owners[state.resources[coalesce(plan.changes[address].moved_from, address)].id]
  ])

  lima_in_state = [
    for address, r in state.resources : address
    if contains([was("random_id.database[1]", "id"), was("local_file.config[1]", "id")], try(r.id, ""))
  ]
}

hints = [
  "Read the error. After a change from `count` to `for_each`, it is usually about an expression that still expects a list.",
  "`for_each` needs a set or a map. `count.index` no longer exists, and `[*]` does not work on a resource that has `for_each`.",
  "Write `for_each = toset(var.stores)`, and use `each.key` for the name and for the database's key. In outputs.tf, build the map with a `for` expression.",
]

unchanged "nothing-lost" {
  title          = "Oslo and Cairo have lost nothing"
  except         = ["random_id.database[1]", "local_file.config[1]"]
  except_outputs = ["databases"]
  allow_moves    = true

  hints = [
    "An apply destroyed or changed an object of a store that is still open.",
    "The ids are random. After one is destroyed, the same code creates a different one, so no edit can bring it back.",
    "Undo until this check passes. Then apply only a plan that destroys Lima's two objects, and nothing else.",
  ]
}

check "safe-plan" {
  title     = "The plan keeps the open stores' objects"
  condition = length(local.at_risk) == 0
  failure   = "Do not apply yet. The plan would not keep the objects of ${join(" and ", local.at_risk_stores)}: look at what it does with ${join(" and ", local.at_risk)}."

  hints = [
    "Which index does each open store have in the state? Look at the list as it was at the start.",
    "Each instance that you keep needs its own `moved` block. There are two resources, so that makes at least four blocks.",
    "For both `random_id.database` and `local_file.config`, move `[0]` to `[\"oslo\"]`, and `[2]` to `[\"cairo\"]`.",
  ]
}

check "by-name" {
  title     = "Each object is under its store's name"
  condition = length(local.not_moved) == 0
  failure   = "The state should have each store's original objects under that store's name. That is not yet true of these addresses: ${join(", ", local.not_moved)}."

  diagnosis {
    when    = alltrue([for address in local.not_moved : try(plan.changes[address].moved_from, "") == local.moves[address]])
    message = "The plan has the right moves, but the state changes only when you apply."
  }
  diagnosis {
    when    = managed("random_id.database[\"cairo\"]") && !survived("random_id.database[2]", "random_id.database[\"cairo\"]")
    message = "random_id.database[\"cairo\"] is not the database that Cairo had at the start, which was random_id.database[2]. Undo, and check which index you paired with each name."
  }

  hints = [
    "Both resources in main.tf use `count` with the same list. Each needs keys in place of indexes.",
    "Change `count` to `for_each`, update the expressions, and tell Terraform which index becomes which key.",
    "Give both resources `for_each = toset(var.stores)`. For each resource, move `[0]` to `[\"oslo\"]` and `[2]` to `[\"cairo\"]`. Then apply.",
  ]
}

check "lima-destroyed" {
  title     = "Lima's database and file are destroyed"
  condition = destroyed("random_id.database[1]") && destroyed("local_file.config[1]")
  failure   = "Terraform should destroy Lima's database and out/lima.conf. They are no longer in the state, but Terraform did not destroy both of them. Undo, and let an apply destroy them."

  diagnosis {
    when    = length(local.lima_in_state) > 0
    message = "Lima's objects should be destroyed, but the state still has ${join(" and ", local.lima_in_state)}, which belonged to Lima at the start."
  }

  hints = [
    "The list of stores is in variables.tf.",
    "Terraform destroys an instance whose key is no longer in `for_each`. `state rm` only drops it from the state, and the object keeps running.",
    "When you have written the other stores' `moved` blocks, delete `\"lima\"` from the default of `var.stores`, and apply.",
  ]
}

check "output" {
  title = "The output maps open stores to databases"
  condition = try(jsonencode(state.outputs["databases"]), "") == jsonencode({
    oslo  = was("random_id.database[0]", "hex")
    cairo = was("random_id.database[2]", "hex")
  })
  failure = "The output `databases` should map oslo to ${was("random_id.database[0]", "hex")} and cairo to ${was("random_id.database[2]", "hex")}, with no other store. In the state it is ${try(jsonencode(state.outputs["databases"]), "missing")}."

  hints = [
    "Compare each store in the output with that store's file in out/.",
    "A resource with `for_each` is ordered by its keys, and not by the list. So `zipmap` with the list can pair a store with another store's database.",
    "Write `{ for store, database in random_id.database : store => database.hex }`, and apply.",
  ]
}

check "next-closure" {
  title = "Closing another store affects only it"
  condition = (
    action(probe.oslo-closes, "random_id.database[\"oslo\"]") == "delete" &&
    action(probe.oslo-closes, "local_file.config[\"oslo\"]") == "delete" &&
    action(probe.oslo-closes, "random_id.database[\"cairo\"]") == "none" &&
    action(probe.oslo-closes, "local_file.config[\"cairo\"]") == "none"
  )
  failure = "If `var.stores` were [\"cairo\"], the plan should delete Oslo's two objects and leave Cairo's unchanged. It would ${describe(probe.oslo-closes)}."

  diagnosis {
    when    = length(local.not_moved) > 0
    message = "This can be tested when the state has each object under its store's name."
  }

  hints = [
    "Where does each `for_each` get its keys from?",
    "If the names are written into `for_each`, the variable no longer decides which stores exist.",
    "Use `for_each = toset(var.stores)` on both resources.",
  ]
}

include "migrate-one-applied" {}

showcase {
  title       = "Close the first store in the list"
  unprotected = true
  lanes       = ["random_id.database[\"oslo\"] hex", "random_id.database[\"cairo\"] hex"]

  say { text = "A year later, Oslo closes too. It is the first store in the list." }
  tf "apply" {
    args   = ["-var=stores=[\"cairo\"]"]
    expect = !managed("random_id.database[\"oslo\"]") && attr("random_id.database[\"cairo\"]", "id") == was("random_id.database[2]", "id")
  }
  say { text = "Terraform destroyed Oslo's objects, and Cairo has the same database as before. With `count`, Cairo's database would have been destroyed." }
}

solution "two-applies" {
  title = "Move every store to its name, and then remove Lima"

  copy "by-name" {}
  copy "moves" {}
  tf "apply" {
    expect = length(run.actions) == 6 && same(distinct(values(run.actions)), ["move"])
    notes  = "This plan has only moves, so it is easy to review."
  }
  set "variable.stores.default" { to = "[\"oslo\", \"cairo\"]" }
  tf "apply" {
    expect = same(keys(run.actions), ["random_id.database[\"lima\"]", "local_file.config[\"lima\"]"])
    notes  = "This plan names the store that it destroys."
  }
}

solution "one-apply" {
  title = "Move the open stores and remove Lima, in one apply"

  copy "by-name" {}
  copy "open-stores" {}
  set "variable.stores.default" { to = "[\"oslo\", \"cairo\"]" }
  tf "apply" {}
}

solution "one-apply-all-moved" {
  title = "Move Lima too, to a key that is no longer in the list"

  copy "by-name" {}
  copy "moves" {}
  write "terraform.tfvars" { content = "stores = [\"cairo\", \"oslo\"]\n" }
  set "resource.random_id.database.lifecycle.create_before_destroy" { to = "true" }
  tf "apply" {}
}

solution "state-mv" {
  title = "Use state mv, a set variable, and one resource as the other's for_each"

  copy "by-name" {}
  set "variable.stores.type" { to = "set(string)" }
  set "variable.stores.default" { to = "[\"oslo\", \"cairo\"]" }
  set "resource.random_id.database.for_each" { to = "var.stores" }
  set "resource.local_file.config.for_each" { to = "random_id.database" }
  tf "state mv random_id.database[0] 'random_id.database[\"oslo\"]'" {}
  tf "state mv random_id.database[2] 'random_id.database[\"cairo\"]'" {}
  tf "state mv local_file.config[0] 'local_file.config[\"oslo\"]'" {}
  tf "state mv local_file.config[2] 'local_file.config[\"cairo\"]'" {}
  tf "apply" {}
}

mistake "list-shortened" {
  title = "Delete Lima from the list, and apply"
  fails = "nothing-lost"
  notes = "One database is destroyed, as expected, but it is Cairo's. Cairo now writes its sales into Lima's old database."

  set "variable.stores.default" { to = "[\"oslo\", \"cairo\"]" }
  tf "apply" {}
}

mistake "no-moves" {
  title = "Change to for_each with no moved blocks"
  fails = "nothing-lost"

  copy "by-name" {}
  set "variable.stores.default" { to = "[\"oslo\", \"cairo\"]" }
  tf "apply" {}
}

mistake "new-index" {
  title = "Take Cairo's index from the shortened list"
  fails = "safe-plan"
  notes = "Cairo is item 1 of the new list, but it is instance 2 in the state."

  copy "by-name" {}
  copy "open-stores" {}
  replace "moved.tf" {
    old = "[2]"
    new = "[1]"
  }
  set "variable.stores.default" { to = "[\"oslo\", \"cairo\"]" }
  tf "plan" {}
}

mistake "keys-crossed" {
  title = "Pair the indexes with the names in alphabetical order"
  fails = "by-name"

  copy "by-name" {}
  set "variable.stores.default" { to = "[\"oslo\", \"cairo\"]" }
  tf "state mv random_id.database[0] 'random_id.database[\"cairo\"]'" {}
  tf "state mv random_id.database[2] 'random_id.database[\"oslo\"]'" {}
  tf "state mv local_file.config[0] 'local_file.config[\"cairo\"]'" {}
  tf "state mv local_file.config[2] 'local_file.config[\"oslo\"]'" {}
}

mistake "files-forgotten" {
  title = "Move the databases, and not the config files"
  fails = "safe-plan"

  copy "by-name" {}
  tf "state mv random_id.database[0] 'random_id.database[\"oslo\"]'" {}
  tf "state mv random_id.database[2] 'random_id.database[\"cairo\"]'" {}
  set "variable.stores.default" { to = "[\"oslo\", \"cairo\"]" }
}

mistake "still-counted" {
  title = "Keep count, and renumber Cairo's objects"
  fails = "by-name"

  tf "state mv random_id.database[1] random_id.database[3]" {}
  tf "state mv random_id.database[2] random_id.database[1]" {}
  tf "state mv local_file.config[1] local_file.config[3]" {}
  tf "state mv local_file.config[2] local_file.config[1]" {}
  set "variable.stores.default" { to = "[\"oslo\", \"cairo\"]" }
  tf "apply" {}
}

mistake "lima-kept" {
  title = "Move all three stores, and stop"
  fails = "lima-destroyed"

  copy "by-name" {}
  copy "moves" {}
  tf "apply" {}
}

mistake "lima-forgotten" {
  title = "Drop Lima from the state, and leave it running"
  fails = "lima-destroyed"

  tf "state rm random_id.database[1] local_file.config[1]" {}
  copy "by-name" {}
  copy "open-stores" {}
  set "variable.stores.default" { to = "[\"oslo\", \"cairo\"]" }
  tf "apply" {}
}

mistake "output-crossed" {
  title = "Keep zipmap, which now pairs the stores with the wrong databases"
  fails = "output"

  copy "by-name" {}
  copy "open-stores" {}
  set "variable.stores.default" { to = "[\"oslo\", \"cairo\"]" }
  set "output.databases.value" { to = "zipmap(var.stores, values(random_id.database)[*].hex)" }
  tf "apply" {}
}

mistake "names-pasted" {
  title = "Write the two names into for_each"
  fails = "next-closure"

  copy "by-name" {}
  copy "open-stores" {}
  replace "main.tf" {
    old = "var.stores"
    new = "[\"oslo\", \"cairo\"]"
  }
  tf "apply" {}
}

mistake "list-on-command-line" {
  title = "Remove Lima with -var, and leave it in the code"
  fails = "nothing-pending"

  copy "by-name" {}
  copy "moves" {}
  tf "apply" { args = ["-var=stores=[\"oslo\", \"cairo\"]"] }
}

scene "shortened" {
  title = "The first user is removed from a counted list"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old = "\"ana\", "
    new = ""
  }
  tf "plan" { expect = same(values(run.actions), ["replace", "replace", "delete"]) }
}

scene "unnamed" {
  title = "The same change, when no argument holds the name"
  from  = "empty"

  copy "example" { quiet = true }
  remove "resource.random_pet.mailbox.prefix" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old = "\"ana\", "
    new = ""
  }
  tf "plan" { expect = same(keys(run.actions), ["random_pet.mailbox[2]"]) }
}

scene "no-moves" {
  title = "count is changed to for_each, with no moved blocks"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "example-by-name" {}
  tf "plan" { expect = length(run.actions) == 6 && same(distinct(values(run.actions)), ["create", "delete"]) }
}

scene "moves" {
  title = "Each instance has a moved block"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "example-by-name" { quiet = true }
  copy "example-moves" { quiet = true }
  tf "plan" { expect = same(values(run.actions), ["move", "move", "move"]) }
}

scene "crossed" {
  title = "Wrong pairs give a plan that has only moves"
  from  = "empty"

  copy "example" {}
  remove "resource.random_pet.mailbox.prefix" {}
  tf "apply" {}
  tf "state show random_pet.mailbox[2]" {}
  copy "example-by-name" {}
  remove "resource.random_pet.mailbox.prefix" {}
  write "moved.tf" {
    content = join("\n", [
      for i, user in ["eva", "ben", "ana"] : "moved {\n  from = random_pet.mailbox[${i}]\n  to   = random_pet.mailbox[\"${user}\"]\n}\n"
    ])
  }
  tf "plan" { expect = same(values(run.actions), ["move", "move", "move"]) }
}

scene "references" {
  title = "A resource with for_each is a map, in the order of its keys"
  from  = "empty"

  copy "example-by-name" {}
  replace "main.tf" {
    old = "\"ana\", \"ben\""
    new = "\"ben\", \"ana\""
  }
  write "outputs.tf" {
    content = <<-EOT
      output "list" { value = [for m in random_pet.mailbox : m.id] }
      output "map" { value = { for user, m in random_pet.mailbox : user => m.id } }
    EOT
  }
  tf "apply" { expect = state.outputs["list"][0] == state.outputs["map"]["ana"] }
  write "outputs.tf" { content = "output \"list\" { value = random_pet.mailbox[*].id }\n" }
  tf "plan" { error_kind = "unsupported-attribute" }
}

scene "dropped" {
  title = "The first user is removed from a set"
  from  = "empty"

  copy "example-by-name" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old = "\"ana\", "
    new = ""
  }
  tf "plan" { expect = same(keys(run.actions), ["random_pet.mailbox[\"ana\"]"]) }
}

scene "one-apply" {
  title = "The moves and the removal fit in one plan"
  from  = "empty"

  copy "example" {}
  tf "apply" {}
  copy "example-by-name" {}
  copy "example-moves" {}
  replace "main.tf" {
    old = "\"ana\", "
    new = ""
  }
  tf "plan" { expect = same(values(run.actions), ["delete", "move", "move"]) }
}

question "shortened" {
  prompt = "What will the plan do?"
  scene  = "shortened"

  choice "a" {
    text  = "Destroy Ana's mailbox, and nothing else"
    right = length(run.actions) == 1
    why   = "The state does not know whose mailbox `[0]` is. The code now says that `[0]` is Ben's."
  }
  choice "b" {
    text  = "Destroy Ana's mailbox, and renumber the other two"
    right = action(run, "random_pet.mailbox[0]") == "move"
    why   = "Terraform never changes an index unless a `moved` block says so."
  }
  choice "c" {
    text  = "Destroy all three mailboxes, and create two new ones"
    right = action(run, "random_pet.mailbox[0]") == "replace" && action(run, "random_pet.mailbox[2]") == "delete"
    why   = "`[0]` and `[1]` get a new prefix, which replaces them. `[2]` is no longer needed."
  }
}

question "unnamed" {
  prompt = "Whose mailbox will the plan destroy?"
  scene  = "unnamed"

  choice "a" {
    text  = "Only Eva's"
    right = same(keys(run.actions), ["random_pet.mailbox[2]"])
    why   = "`count` went from 3 to 2, so Terraform destroys the last instance."
  }
  choice "b" {
    text  = "Only Ana's"
    right = same(keys(run.actions), ["random_pet.mailbox[0]"])
    why   = "The resource uses only the length of the list, so it cannot tell which name was removed."
  }
  choice "c" {
    text  = "All three, as before"
    right = length(run.actions) == 3
    why   = "No argument of `[0]` or `[1]` changes, so Terraform keeps both."
  }
}

question "no-moves" {
  prompt = "The list still has all three users. What will the plan do?"
  scene  = "no-moves"

  choice "a" {
    text  = "Move each mailbox to the key that matches its prefix"
    right = action(run, "random_pet.mailbox[\"ana\"]") == "move"
    why   = "Terraform does not compare arguments to find an object. It looks up the address."
  }
  choice "b" {
    text  = "Destroy all three mailboxes, and create three new ones"
    right = action(run, "random_pet.mailbox[0]") == "delete"
    why   = "The code no longer has the indexes, and the state does not have the keys."
  }
  choice "c" {
    text  = "Fail, because the state has indexes"
    right = !run.ok
    why   = "Terraform accepts this change with no error and no warning."
  }
}

demo {
  say {
    text  = "Three stores each have a database, created with `count` over a list. The store in the middle of the list has closed."
    notes = "Ask what the one-line change would be. Start with a smaller example, of three mailboxes."
  }
  ask "shortened" {}
  say {
    text  = "Now make the same change to the list of stores."
    notes = "Ask the room to watch which database is destroyed."
  }
  play "mistake.list-shortened" {}
  rewind {}
  ask "no-moves" {}
  say {
    text  = "First move every object to its store's name. Then remove the store."
    notes = "With many instances, generate the moved blocks with a script, from the output of state list."
  }
  play "solution.two-applies" {}
}
