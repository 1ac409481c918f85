grading = 2
minutes = 8

task = <<-EOT
  `modules/id` is a thin wrapper. Replace `module.id` with a plain resource,
  `random_id.service`, with the keys `api` and `web`, and apply. Other systems
  use both ids, so they must not change. `local_file.inventory` must keep the
  same content, and must get the ids from the new resource.
EOT

takeaway = <<-EOT
  A module should do more than wrap one resource. When you replace a module
  with its resource, the addresses change, so write a `moved` block for each
  instance key. Apply only if the plan has nothing to add or destroy. On a real
  cloud the resource may be a bucket or a queue, and it is empty if it is
  created again.
EOT

on_cloud = {
  "module.id"            = "On a real cloud, monitoring and billing would use this id to find the service, and they would not recognize a new one."
  "random_id.service"    = "On a real cloud, monitoring and billing would use this id to find the service, and they would not recognize a new one."
  "local_file.inventory" = "On a real cloud, this would be the list that other systems read to find your services, and their lookups would fail while it was gone."
}

include "modules-refactor" {}

locals {
  lost = [
    for key in ["api", "web"] : "module.id[\"${key}\"].random_id.this"
    if !kept("module.id[\"${key}\"].random_id.this", "id")
  ]
  only_moves = alltrue([for a in values(plan.actions) : a == "move"])
}

check "nothing-lost" {
  title     = "Both ids and the inventory are kept"
  condition = length(local.lost) == 0 && intact("out/inventory.json")
  failure   = "out/inventory.json should keep the same content, but it ${exists("out/inventory.json") ? "was rewritten" : "was deleted"}. Undo until this check passes."

  diagnosis {
    when    = length(local.lost) > 0
    message = "The id of ${local.lost[0]} is no longer in state, and no edit can create the same id again. Undo until this check passes."
  }

  hints = [
    "An apply or a state command did more than move objects.",
    "The ids are random. After one is destroyed, the same code creates a different id.",
    "Undo until this check passes. Then apply only a plan with 0 to add and 0 to destroy.",
  ]
}

check "inlined" {
  title     = "random_id.service replaces the module"
  condition = contains(try(modules.root.resources, []), "random_id.service") && length(local.wrapper_calls) == 0
  failure   = "The root module should declare random_id.service, but it doesn't. The resource that module.id wraps is in modules/id/main.tf."

  diagnosis {
    when    = contains(try(modules.root.resources, []), "random_id.service")
    message = "random_id.service should replace the wrapper module, but the code still calls ${join(" and ", local.wrapper_calls)}."
  }

  hints = [
    "Compare the `module` block in main.tf with the resource in modules/id/main.tf.",
    "The resource needs the same `for_each` and the same values as the `module` block. Each expression that refers to the module must now refer to the resource.",
    "Change `module \"id\"` to `resource \"random_id\" \"service\"`, delete `source`, and use `random_id.service` in the inventory's `for` expression.",
  ]
}

check "only-moves" {
  title     = "The plan only moves objects"
  condition = local.only_moves
  failure   = "This change should only move objects, but this plan would ${describe(plan)}."

  diagnosis {
    when    = length(local.dangers) > 0
    message = "Don't apply: the plan would ${local.dangers[0]}."
  }

  hints = [
    "Read the plan. Which addresses would it destroy, and which would it create?",
    "Each old instance needs its own `moved` block. If the plan moves an id and also replaces it, one of its arguments has a different value than before.",
    "Move `module.id[\"api\"].random_id.this` to `random_id.service[\"api\"]`, and do the same for `web`. Keep `prefix` and `byte_length` as they were.",
  ]
}

check "applied" {
  title = "State has each id at its new address"
  condition = plan.empty && length(local.extra_services) == 0 && alltrue([
    for key in ["api", "web"] :
    survived("module.id[\"${key}\"].random_id.this", "random_id.service[\"${key}\"]")
  ])
  failure = "Each id should be in state under its own key of random_id.service. State has ${length(state.addresses) == 0 ? "nothing" : join(", ", state.addresses)}."

  diagnosis {
    when    = length(local.dangers) > 0
    message = "This check needs an apply, but the plan is not safe to apply yet."
  }
  diagnosis {
    when    = managed("module.id")
    message = "State still has the ids under module.id. When the plan shows the move, apply it."
  }
  diagnosis {
    when    = !plan.empty
    message = "The plan should be empty after the move, but it would ${describe(plan)}."
  }
  diagnosis {
    when    = length(local.extra_services) > 0
    message = "random_id.service should have only the keys api and web, but state has ${join(" and ", local.extra_services)}."
  }

  hints = [
    "`terraform state list` shows where each id is now.",
    "A `moved` block changes state only when you apply.",
    "When the plan shows two moves and nothing else, apply it.",
  ]
}

check "wired" {
  title     = "The inventory refers to the new resource"
  condition = alltrue([for p in [probe.new-api, probe.new-web] : action(p, "local_file.inventory") == "replace"])
  failure   = "If either instance of random_id.service gets a new id, local_file.inventory should change too. With your code it would not. Look at its `content`."

  diagnosis {
    when    = !contains(try(modules.root.resources, []), "random_id.service")
    message = "The inventory should read random_id.service, which isn't declared yet."
  }
  diagnosis {
    when    = !contains(modules.root.resources, "local_file.inventory") || !managed("local_file.inventory")
    message = "local_file.inventory should read the ids, but it is missing from the root module's code or from state."
  }

  hints = [
    "Where does the inventory get its ids from?",
    "A pasted value doesn't change when the id changes. Use a reference to the resource.",
    "Use `jsonencode({ for k, v in random_id.service : k => v.hex })` as the content.",
  ]
}

showcase {
  title       = "Replace one id, and see the inventory change"
  unprotected = true
  lanes       = ["random_id.service hex", "local_file.inventory"]

  say { text = "The `api` service needs a new id. The wrapper module is gone, so the command names the resource directly." }
  tf "apply" {
    args = ["-replace=random_id.service[\"api\"]"]
    expect = (
      action(run, "random_id.service[\"web\"]") == "none" &&
      strcontains(disk["out/inventory.json"], attr("random_id.service[\"api\"]", "hex"))
    )
  }
  say { text = "The inventory lists the new id, because it refers to the resource. The `web` id didn't change." }
}

solution "moved-blocks" {
  title = "Inline the module, with a moved block for each key"
  notes = "Pause at the plan. It has two moves, 0 to add and 0 to destroy."

  copy "inlined" {}
  copy "moves" {}
  delete "modules" {}
  tf "plan" {
    expect = same(values(run.actions), ["move", "move"])
  }
  tf "apply" {}
}

solution "state-mv" {
  title = "Inline the module, and move each id in state"

  copy "inlined" {}
  move "main.tf" { to = "services.tf" }
  tf "state mv" { args = ["module.id[\"api\"].random_id.this", "random_id.service[\"api\"]"] }
  tf "state mv" { args = ["module.id[\"web\"].random_id.this", "random_id.service[\"web\"]"] }
}

solution "protected" {
  title = "Inline the module, and protect the ids with prevent_destroy"

  copy "inlined" {}
  copy "moves" {}
  set "resource.random_id.service.lifecycle.prevent_destroy" { to = "true" }
  tf "apply" {}
}

mistake "no-moved" {
  title = "Inline the module, and apply with no moved block"
  notes = "The apply succeeds. Ask who would notice the new ids, and when."
  fails = "nothing-lost"

  copy "inlined" {}
  tf "apply" {}
}

mistake "no-keys" {
  title = "One moved block, without keys"
  fails = "only-moves"

  copy "inlined" {}
  write "moved.tf" {
    content = <<-EOT
      moved {
        from = module.id.random_id.this
        to   = random_id.service
      }
    EOT
  }
}

mistake "not-applied" {
  title = "The code is right, but it is not applied"
  fails = "applied"

  copy "inlined" {}
  copy "moves" {}
}

mistake "pasted" {
  title = "The ids are pasted into the inventory"
  fails = "wired"

  copy "inlined" {}
  copy "moves" {}
  set "resource.local_file.inventory.content" { to = jsonencode(baseline.disk["out/inventory.json"]) }
  tf "apply" {}
}

mistake "inventory-rewritten" {
  title = "The inventory gets other values for one apply"
  fails = "nothing-lost"

  copy "inlined" {}
  copy "moves" {}
  replace "main.tf" {
    old = "v.hex"
    new = "v.id"
  }
  tf "apply" {}
  copy "inlined" {}
  tf "apply" {}
}

scene "wrapped" {
  title = "Two names from a wrapper module"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { expect = same(modules["module.pet"].resources, ["random_pet.this"]) }
}

scene "lagging" {
  title = "The call sets an argument of the wrapped resource"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  replace "main.tf" {
    old = "= 3\n"
    new = "= 3\n\n  separator = \"_\"\n"
  }
  tf "plan" { error_kind = "unsupported-argument" }
}

scene "just-inline" {
  title = "The resource replaces the module call"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  copy "example-inlined" {}
  tf "plan" {
    expect = length(run.warnings) == 0 && alltrue([
      for i in [0, 1] :
      action(run, "module.pet[${i}].random_pet.this") == "delete" && action(run, "random_pet.server[${i}]") == "create"
    ])
  }
}

scene "one-block" {
  title = "One moved block for both names"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  copy "example-inlined" { quiet = true }
  write "moved.tf" {
    content = <<-EOT
      moved {
        from = module.pet.random_pet.this
        to   = random_pet.server
      }
    EOT
  }
  tf "plan" {
    expect = length(run.warnings) == 0 && !contains(values(run.actions), "move")
  }
}

scene "each-key" {
  title = "One moved block for each name"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  copy "example-inlined" {}
  write "moved.tf" {
    content = <<-EOT
      moved {
        from = module.pet[0].random_pet.this
        to   = random_pet.server[0]
      }

      moved {
        from = module.pet[1].random_pet.this
        to   = random_pet.server[1]
      }
    EOT
  }
  tf "plan" { expect = same(values(run.actions), ["move", "move"]) }
}

scene "typos" {
  title = "A typo in one block's from, and in the other's to"

  copy "inlined" {}
  copy "moves" {}
  replace "moved.tf" {
    old = "module.id[\"api\"]"
    new = "module.ids[\"api\"]"
  }
  replace "moved.tf" {
    old = "random_id.service[\"web\"]"
    new = "random_id.services[\"web\"]"
  }
  tf "plan" {
    expect = (
      length(run.warnings) == 0 &&
      action(run, "module.id[\"api\"].random_id.this") == "delete" &&
      action(run, "random_id.services[\"web\"]") == "delete"
    )
  }
}

scene "refused" {
  title = "Moves that Terraform refuses"

  copy "moves" {}
  tf "plan" { error_kind = "moved-still-declared" }

  copy "inlined" {}
  write "moved.tf" {
    content = <<-EOT
      moved {
        from = module.id
        to   = random_id.service
      }
    EOT
  }
  tf "plan" { error_kind = "moved-mismatch" }
}

scene "removed-with-key" {
  title = "A removed block for one instance of a module"

  append "main.tf" {
    content = <<-EOT
      removed {
        from = module.id["api"]
      }
    EOT
  }
  tf "plan" { error_kind = "removed-module-key" }
}

question "just-inline" {
  prompt = "What will the plan do with the two names?"
  scene  = "just-inline"

  choice "a" {
    text  = "Keep them, because the type and the values are the same"
    right = run.empty
    why   = "Terraform matches objects to code by their addresses, and never by their arguments."
  }
  choice "b" {
    text  = "Fail, because the module's objects are no longer in the code"
    right = !run.ok
    why   = "Deleting a call is the normal way to destroy a module, so this is not an error."
  }
  choice "c" {
    text  = "Destroy both, and create two new ones"
    right = action(run, "module.pet[0].random_pet.this") == "delete"
    why   = "The old addresses are no longer in the code. That is a normal change, so Terraform gives no warning."
  }
}

question "one-block" {
  prompt = "The module is inlined. What will the plan do now?"
  scene  = "one-block"

  choice "a" {
    text  = "Move both names, and match them by key"
    right = contains(values(run.actions), "move")
    why   = "Terraform keeps the keys in a move from one resource to another, but not from a module to a resource."
  }
  choice "b" {
    text  = "Still destroy both, with no warning"
    right = action(run, "module.pet[0].random_pet.this") == "delete"
    why   = "In state, `module.pet` always has a key. Terraform ignores a `from` that matches nothing."
  }
  choice "c" {
    text  = "Fail, because the block needs keys"
    right = !run.ok
    why   = "The address is valid, so there is no error. It just matches nothing in state."
  }
}

demo {
  say {
    text  = "First, a small example. `modules/pet` contains only one `random_pet`. The root module calls it with `count = 2`, to name two servers."
    notes = "Ask who has a module that is named after a resource type."
  }
  play "scene.lagging" {}
  ask "just-inline" {}
  ask "one-block" {}
  say { text = "Now the task. `modules/id` wraps one `random_id`, and other systems use the two ids that it created. We want to remove the module and keep the ids." }
  play "mistake.no-moved" {}
  rewind {}
  play "solution.moved-blocks" {}
  say {
    text  = "A safe refactoring plan has only moves, and nothing to add or destroy."
    notes = "If these had been buckets, the first apply would have deleted their data."
  }
}
