grading = 2
minutes = 8

task = <<-EOT
  Rename `random_id.db2` to `random_id.orders_db`, and `module.stuff` to
  `module.shipping_queue`. Apply, and destroy nothing. Two other environments
  will apply your code later, and they must keep their objects too. The QA
  environment is up to date. Staging was last applied three months ago, before
  the previous rename in this repository.
EOT

takeaway = <<-EOT
  To rename a resource or a module call, change the name and add a `moved`
  block from the old address to the new one. The plan must show only moves.
  For a second rename, keep the first block and add another. Delete a block
  only after every environment has applied it. `terraform state mv` changes
  one state only, so the other environments would destroy their objects.
EOT

on_cloud = {
  "random_id.db2"         = "On a real cloud, this would be the orders database. A new one would start empty."
  "random_id.orders_db"   = "On a real cloud, this would be the orders database. A new one would start empty."
  "module.stuff"          = "On a real cloud, this would be the shipping queue or its access policy, and paid orders would not reach the warehouse."
  "module.shipping_queue" = "On a real cloud, this would be the shipping queue or its access policy, and paid orders would not reach the warehouse."
  "local_file.app_config" = "On a real cloud, this would be the application's settings, and it could not start while they were missing."
}

probe "qa" {
  title = "The QA environment plans your code"
  from  = "baseline"

  tf "plan" {}
}

probe "staging" {
  title = "Staging, which is one rename behind, plans your code"
  from  = "empty"

  use_code "start" {}
  delete "moved.tf" {}
  delete "outputs.tf" {}
  replace "main.tf" {
    old = "db2"
    new = "test"
  }
  tf "get" {}
  tf "apply" {}
  use_code "learner" {}
  tf "get" {}
  tf "plan" {}
}

locals {
  # The new address of each object that the task renames, and its address at the start.
  renames = {
    "random_id.orders_db"                     = "random_id.db2"
    "module.shipping_queue.random_id.queue"   = "module.stuff.random_id.queue"
    "module.shipping_queue.local_file.policy" = "module.stuff.local_file.policy"
  }
  not_renamed = [for new, old in local.renames : new if !survived(old, new) || managed(old)]

  # Objects that the learner added are free to go.
  original_ids = [for r in values(baseline.state.resources) : r.id]
  at_risk = [
    for address, c in plan.changes : address
    if contains(["delete", "replace", "forget"], c.action) &&
    contains(local.original_ids, try(state.resources[coalesce(c.moved_from, address)].id, ""))
  ]

  qa_losses      = [for address, c in probe.qa.changes : address if contains(["delete", "replace", "forget"], c.action)]
  staging_losses = [for address, c in probe.staging.changes : address if contains(["delete", "replace", "forget"], c.action)]
}

hints = [
  "Read the error. After a rename, it is usually about a reference to the old name, or about a module that is not installed.",
  "A `moved` block does not update references, so change each one yourself. A renamed module call needs `init`. No two `moved` blocks may have the same `to`.",
  "Search main.tf and outputs.tf for `db2` and `stuff`, and change each to its new name. Then run `init`.",
]

unchanged "nothing-lost" {
  title       = "No object was destroyed or changed"
  allow_moves = true

  hints = [
    "An apply did more than change addresses, or an output has changed.",
    "The ids are random. After one is destroyed, the same code creates a different one, so no edit can bring it back.",
    "Undo until this check passes. Keep the output `database_id`, and apply only a plan that shows nothing but moves.",
  ]
}

check "safe-plan" {
  title     = "The plan destroys nothing"
  condition = length(local.at_risk) == 0
  failure   = "Do not apply yet. The plan should only move objects, but it would ${describe(plan)}."

  hints = [
    "For each object that the plan deletes, look for a `moved` block that starts from its address.",
    "The resource needs one new `moved` block, and the module call needs another. Terraform ignores a block whose `from` is not in the state.",
    "Add a block from `random_id.db2` to `random_id.orders_db`, and a block from `module.stuff` to `module.shipping_queue`. Change no arguments.",
  ]
}

check "renamed" {
  title     = "The state has both new names"
  condition = length(local.not_renamed) == 0
  failure   = "The state should have the original objects under the new names only. That is not yet true of these addresses: ${join(", ", local.not_renamed)}."

  diagnosis {
    when    = !contains(try(modules.root.resources, []), "random_id.orders_db")
    message = "The code should have a resource named random_id.orders_db, and it has none."
  }
  diagnosis {
    when    = !contains(keys(modules), "module.shipping_queue")
    message = "The code should have a module call named module.shipping_queue, and it has none."
  }
  diagnosis {
    when    = alltrue([for address in local.not_renamed : action(plan, address) == "move"])
    message = "The plan has the moves, but the state changes only when you apply."
  }

  hints = [
    "Both blocks are in main.tf. Other code refers to them by name.",
    "Change the names and the references, and tell Terraform about each old address. The state changes when you apply.",
    "Rename both blocks and their references in main.tf and outputs.tf. Add a `moved` block for each, run `init`, and apply.",
  ]
}

check "qa-safe" {
  title     = "QA would keep its objects"
  condition = length(local.qa_losses) == 0 && alltrue([for address in keys(local.renames) : action(probe.qa, address) == "move"])
  failure   = "QA's plan should move the database and the queue to their new names, but it would ${describe(probe.qa)}."

  diagnosis {
    when    = length(local.qa_losses) > 0
    message = "QA's plan would ${describe(probe.qa)}. Its state has the addresses that yours had at the start, and it gets only your code."
  }

  hints = [
    "QA has its own state, which still has `random_id.db2` and `module.stuff`.",
    "`state mv` changes only your state. QA needs `moved` blocks, and they must stay in the code after you apply.",
    "Keep a block from `random_id.db2` to `random_id.orders_db`, and a block from `module.stuff` to `module.shipping_queue`.",
  ]
}

check "staging-safe" {
  title     = "Staging would keep its objects"
  condition = length(local.staging_losses) == 0 && alltrue([for address in keys(local.renames) : action(probe.staging, address) == "move"])
  failure   = "Staging's plan should move the database and the queue to their new names, but it would ${describe(probe.staging)}."

  diagnosis {
    when    = action(probe.staging, "random_id.test") == "delete"
    message = "Staging's plan would delete its database. Its state still has the address random_id.test, and no chain of moved blocks leads from there to a resource in your code."
  }

  hints = [
    "At the start of this lab, moved.tf had one block. Which address does staging's database have?",
    "Staging needs a chain of `moved` blocks from its own address to the newest one.",
    "Keep the block from `random_id.test` to `random_id.db2` as it was, in addition to your two new blocks.",
  ]
}

include "migrate-one-applied" {}

showcase {
  title = "Another environment applies your rename"
  from  = "baseline"

  say { text = "QA's state still has `random_id.db2` and `module.stuff`. QA now applies your code." }
  tf "apply" {
    expect = alltrue([for new, old in local.renames : action(run, new) == "move" && attr(new, "id") == was(old, "id")])
  }
  say { text = "QA has the same database and the same queue under the new names. Nobody had to run a state command there." }
}

solution "chain" {
  title = "Rename both, and add two moved blocks to the earlier one"

  copy "renamed" {}
  copy "moves" {}
  tf "init" {}
  tf "plan" {
    expect = same(values(run.actions), ["move", "move", "move"])
    notes  = "Two new blocks give three moves, because the module has two resources. The application's settings are not in the plan."
  }
  tf "apply" {}
}

solution "each-resource" {
  title = "Move the module's resources one by one"

  copy "renamed" {}
  write "renames.tf" {
    content = <<-EOT
      moved {
        from = module.stuff.random_id.queue
        to   = module.shipping_queue.random_id.queue
      }
      moved {
        from = module.stuff.local_file.policy
        to   = module.shipping_queue.local_file.policy
      }
      moved {
        from = random_id.db2
        to   = random_id.orders_db
      }
    EOT
  }
  tf "get" {}
  tf "apply" {}
}

solution "state-mv-and-blocks" {
  title = "Run state mv here, and write the blocks for the other environments"

  copy "renamed" {}
  tf "get" {}
  tf "state mv random_id.db2 random_id.orders_db" {}
  tf "state mv module.stuff module.shipping_queue" {}
  copy "moves" {}
}

mistake "no-block" {
  title = "Change the names, and apply"
  fails = "nothing-lost"
  notes = "The apply succeeds with no warning. The orders database is now a new, empty one."

  copy "renamed" {}
  delete "moved.tf" {}
  tf "get" {}
  tf "apply" {}
}

mistake "module-forgotten" {
  title = "Write a moved block for the resource, and none for the module call"
  fails = "safe-plan"

  copy "renamed" {}
  append "moved.tf" { content = "moved {\n  from = random_id.db2\n  to   = random_id.orders_db\n}\n" }
  tf "get" {}
}

mistake "state-mv" {
  title = "Run state mv, and write no block"
  fails = "qa-safe"

  copy "renamed" {}
  tf "get" {}
  tf "state mv random_id.db2 random_id.orders_db" {}
  tf "state mv module.stuff module.shipping_queue" {}
}

mistake "earlier-block-deleted" {
  title = "Replace the earlier moved block with the new ones"
  fails = "staging-safe"
  notes = "Everything is correct in this state and in QA. Only staging loses its database, weeks later."

  copy "renamed" {}
  write "moved.tf" {
    content = <<-EOT
      moved {
        from = random_id.db2
        to   = random_id.orders_db
      }

      moved {
        from = module.stuff
        to   = module.shipping_queue
      }
    EOT
  }
  tf "get" {}
  tf "apply" {}
}

mistake "chain-shortened" {
  title = "Apply, and then join the two blocks of the chain into one"
  fails = "qa-safe"

  copy "renamed" {}
  copy "moves" {}
  tf "get" {}
  tf "apply" {}
  replace "moved.tf" {
    old = "  to   = random_id.db2\n}\n\nmoved {\n  from = random_id.db2\n"
    new = ""
  }
}

mistake "same-destination" {
  title = "Point both blocks at the newest name"
  fails = "plans"

  copy "renamed" {}
  copy "moves" {}
  replace "moved.tf" {
    old = "to   = random_id.db2"
    new = "to   = random_id.orders_db"
  }
  tf "get" {}
  tf "plan" { error_kind = "moved-ambiguous" }
}

mistake "not-applied" {
  title = "Write the blocks, and do not apply"
  fails = "renamed"

  copy "renamed" {}
  copy "moves" {}
  tf "get" {}
}

mistake "copy-left" {
  title = "Leave a second database in the code"
  fails = "nothing-pending"

  copy "renamed" {}
  copy "moves" {}
  tf "get" {}
  tf "apply" {}
  append "main.tf" { content = "resource \"random_id\" \"orders\" {\n  byte_length = 4\n}\n" }
}

scene "name-only" {
  title = "The resource is renamed, with no moved block"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old = "vm1"
    new = "web"
  }
  tf "plan" { expect = action(run, "random_pet.vm1") == "delete" && action(run, "random_pet.web") == "create" }
}

scene "moved" {
  title = "The rename has a moved block"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old   = "vm1"
    new   = "web"
    quiet = true
  }
  copy "example-move" {}
  tf "apply" { expect = same(values(run.actions), ["move"]) && same(state.addresses, ["random_pet.web"]) }
}

scene "typo" {
  title = "The moved block has a typing mistake"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old   = "vm1"
    new   = "web"
    quiet = true
  }
  write "moved.tf" { content = "moved {\n  from = random_pet.vm11\n  to   = random_pet.web\n}\n" }
  tf "plan" { expect = action(run, "random_pet.vm1") == "delete" && length(run.warnings) == 0 }
}

scene "module" {
  title = "One block moves a whole module"
  from  = "empty"

  copy "example-module" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old   = "\"new\""
    new   = "\"blog\""
    quiet = true
  }
  write "moved.tf" { content = "moved {\n  from = module.new\n  to   = module.blog\n}\n" }
  tf "get" { quiet = true }
  tf "plan" { expect = same(values(run.actions), ["move", "move"]) }
}

scene "not-installed" {
  title = "A renamed call needs init"
  from  = "empty"

  copy "example-module" {}
  tf "get" {}
  replace "main.tf" {
    old = "\"new\""
    new = "\"blog\""
  }
  tf "plan" { error_kind = "module-not-installed" }
}

scene "other-state" {
  title = "Staging plans a rename that has no moved block"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old   = "vm1"
    new   = "web"
    quiet = true
  }
  say { text = "In staging, after the commit that renames `vm1` to `web`:" }
  tf "plan" { expect = action(run, "random_pet.vm1") == "delete" }
}

scene "block-edited" {
  title = "The earlier moved block is edited for a second rename"
  from  = "empty"

  write "main.tf" {
    content = "resource \"random_pet\" \"web\" {}\n"
    quiet   = true
  }
  copy "example-move" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old   = "web"
    new   = "frontend"
    quiet = true
  }
  replace "moved.tf" {
    old = "web"
    new = "frontend"
  }
  tf "plan" { expect = action(run, "random_pet.web") == "delete" && action(run, "random_pet.frontend") == "create" }
}

scene "chain" {
  title = "A state that is two renames behind follows the chain"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old   = "vm1"
    new   = "frontend"
    quiet = true
  }
  copy "example-move" { quiet = true }
  append "moved.tf" { content = "moved {\n  from = random_pet.web\n  to   = random_pet.frontend\n}\n" }
  tf "plan" {
    expect = same(values(run.actions), ["move"]) && run.changes["random_pet.frontend"].moved_from == "random_pet.vm1"
  }
}

scene "chain-from-middle" {
  title = "A state in the middle of the chain moves too, and the blocks then do nothing"
  from  = "empty"

  write "main.tf" { content = "resource \"random_pet\" \"web\" {}\n" }
  tf "apply" {}
  write "main.tf" { content = "resource \"random_pet\" \"frontend\" {}\n" }
  copy "example-move" {}
  append "moved.tf" { content = "moved {\n  from = random_pet.web\n  to   = random_pet.frontend\n}\n" }
  tf "apply" { expect = same(values(run.actions), ["move"]) }
  tf "plan" { expect = run.empty }
  delete "moved.tf" {}
  tf "plan" { expect = run.empty }
}

scene "undone" {
  title = "An applied rename is undone"
  from  = "empty"

  write "main.tf" {
    content = "resource \"random_pet\" \"web\" {}\n"
    quiet   = true
  }
  tf "apply" { quiet = true }
  copy "example" { quiet = true }
  write "moved.tf" { content = "moved {\n  from = random_pet.web\n  to   = random_pet.vm1\n}\n" }
  tf "plan" { expect = same(values(run.actions), ["move"]) }
}

scene "reverted" {
  title = "A revert destroys the object, and blocks for both directions are refused"
  from  = "empty"

  write "main.tf" { content = "resource \"random_pet\" \"web\" {}\n" }
  tf "apply" {}
  copy "example" {}
  tf "plan" { expect = action(run, "random_pet.web") == "delete" }
  copy "example-move" {}
  append "moved.tf" { content = "moved {\n  from = random_pet.web\n  to   = random_pet.vm1\n}\n" }
  tf "plan" { error_kind = "moved-still-declared" }
}

question "name-only" {
  prompt = "What will the plan do?"
  scene  = "name-only"

  choice "a" {
    text  = "Nothing, because the arguments are the same"
    right = run.empty
    why   = "Terraform does not compare arguments to find an object. It looks up the address."
  }
  choice "b" {
    text  = "Destroy the server, and create a new one"
    right = action(run, "random_pet.vm1") == "delete"
    why   = "The old address is no longer in the code, and the new address is not in the state."
  }
  choice "c" {
    text  = "Change the address in the state"
    right = action(run, "random_pet.web") == "move"
    why   = "Terraform does not guess that two addresses mean the same object."
  }
}

question "typo" {
  prompt = "What will the plan do?"
  scene  = "typo"

  choice "a" {
    text  = "Fail, because `vm11` does not exist"
    right = !run.ok
    why   = "That is not an error. After a move is applied, the address in `from` no longer exists, and the block must still be valid."
  }
  choice "b" {
    text  = "Move the server, and show a warning"
    right = action(run, "random_pet.web") == "move"
    why   = "Terraform does not look for a similar address, and it shows no warning."
  }
  choice "c" {
    text  = "Destroy the server, and create a new one"
    right = action(run, "random_pet.vm1") == "delete"
    why   = "The block matches nothing, so the plan is the same as with no block."
  }
}

question "other-state" {
  prompt = "What will staging's plan do with its server?"
  scene  = "other-state"

  choice "a" {
    text  = "Destroy it, and create a new one"
    right = action(run, "random_pet.vm1") == "delete"
    why   = "Staging's state still has the old address, and the code does not mention it."
  }
  choice "b" {
    text  = "Move it, as production did"
    right = action(run, "random_pet.web") == "move"
    why   = "The command changed nothing in the code, so staging cannot know about it."
  }
  choice "c" {
    text  = "Fail, because the two states are different"
    right = !run.ok
    why   = "Each environment reads only its own state."
  }
}

question "block-edited" {
  prompt = "What will production's plan do with the server?"
  scene  = "block-edited"

  choice "a" {
    text  = "Move it from `web` to `frontend`"
    right = action(run, "random_pet.frontend") == "move"
    why   = "The state does not remember that `web` was once `vm1`, so the block matches nothing."
  }
  choice "b" {
    text  = "Destroy it, and create a new one"
    right = action(run, "random_pet.web") == "delete"
    why   = "Production's state has `web`, and no block starts from that address."
  }
  choice "c" {
    text  = "Nothing, because the block was already applied"
    right = run.empty
    why   = "The block does nothing here, but the resource in the code still has a new name."
  }
}

demo {
  say {
    text  = "The orders database is named `db2`, and the shipping queue is named `stuff`. We want better names in production, QA and staging."
    notes = "Ask who has a bad name in their code that nobody dares to change."
  }
  ask "name-only" {}
  play "mistake.no-block" {}
  rewind {}
  ask "block-edited" {}
  say {
    text  = "The second attempt has `moved` blocks. It also deletes the block from an earlier rename, which staging has not applied."
    notes = "Ask how the room would find out which environments have applied a block."
  }
  play "mistake.earlier-block-deleted" {}
  rewind {}
  say {
    text  = "Keep the earlier block, and add the new blocks after it."
    notes = "A moved block costs nothing to keep. In a shared module, keep it permanently."
  }
  play "solution.chain" {}
}
