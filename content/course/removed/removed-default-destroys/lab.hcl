grading = 2
minutes = 7
open    = "migration.tf"

task = <<-EOT
  Nobody has applied `migration.tf` yet. Terraform must destroy
  `local_file.cache`. The auditors take over `local_file.ledger`, so it must be
  removed from state with its file unchanged. Correct `migration.tf`, apply it,
  and change nothing else. Staging will apply your code later, with Terraform
  or with OpenTofu, and must get the same result with both.
EOT

takeaway = <<-EOT
  Always set `destroy` to `true` or `false` in a `removed` block. If it is not
  set, Terraform deletes the object, but OpenTofu keeps the object and only
  removes it from state. On a real cloud, Terraform's default can delete a
  database that you need. With OpenTofu's default, you can continue to pay for a
  cluster that nobody manages.
EOT

on_cloud = {
  "random_id.batch"   = "On a real cloud, this would be an id that other objects use. A new id would change or replace each of those objects."
  "local_file.ledger" = "On a real cloud, this would be the database with the auditors' ledger. Its records would be lost unless you had a backup."
  "local_file.cache"  = "On a real cloud, this would be a cache. Everything in it can be computed again."
  "local_file.index"  = "On a real cloud, this would be a search index. Searches would fail until it was created again."
}

setup {
  copy "starter" {}
  copy "before" {}
  tf "apply" {}
  copy "starter" {}
}

include "removed-staging" {}

include "removed-files" {
  files = ["out/ledger.csv"]
}

locals {
  staging_cache  = lookup(local.in_staging, "local_file.cache", "none")
  staging_ledger = lookup(local.in_staging, "local_file.ledger", "none")

  cache_holders = [for address, r in state.resources : address if try(r.filename, "") == "out/cache.bin"]

  # Only one engine is at hand, so what the other would do is read from the code.
  blocks  = [for from in modules.root.removed : from if action(probe.staging, from) != "none"]
  bare    = [for from in distinct(local.blocks) : from if modules.root.removed_destroy[from] == null]
  doubled = [for i, from in local.blocks : from if index(local.blocks, from) != i]
  tofu_only = [
    for path, text in disk : path
    if can(regex("^[^/]+\\.tofu(\\.json)?$", path)) && strcontains(text, "removed")
  ]
}

check "ledger-intact" {
  title     = "The ledger is intact"
  condition = length(local.damage) == 0
  failure   = "The auditors need the original ledger, but ${join(", and ", local.damage)}."

  hints = [
    "Editing the code cannot restore the original file. First undo the step that deleted or changed it.",
    "To be sure that a `removed` block keeps the object, you must set `destroy = false`.",
    "Undo. Give the ledger's `removed` block a `lifecycle` with `destroy = false`, and read the plan before you apply.",
  ]
}

unchanged "others-untouched" {
  except = ["local_file.cache", "local_file.ledger"]

  hints = [
    "Terraform must still manage `local_file.index` and `random_id.batch`, and they must not change.",
    "If a resource is destroyed and created again, it is a new object, even when it has the same name.",
    "Undo until this check passes. You do not need to change `main.tf`.",
  ]
}

check "staging-safe" {
  title     = "Staging would keep only its ledger"
  condition = local.staging_cache == "delete" && local.staging_ledger == "forget"
  failure   = "Staging's plan should delete the cache and forget the ledger, but it would ${describe(probe.staging)}."

  diagnosis {
    when    = action(plan, "local_file.ledger") == "delete" && local.staging_ledger == "delete"
    message = "Do not apply yet: this code would delete the ledger, here and in staging. It should forget the ledger, which keeps the file."
  }
  diagnosis {
    when    = action(plan, "local_file.cache") == "forget" && local.staging_cache == "forget"
    message = "Do not apply yet: this code would forget the cache and keep its file, here and in staging. It should delete the cache."
  }

  hints = [
    "Run a plan, and compare each action with the task. The two blocks look the same, but they must do different things.",
    "A block without `destroy` uses a default. Staging receives only your code, so the code must say what happens to each object.",
    "Give each block a `lifecycle`, with `destroy = true` for the cache and `destroy = false` for the ledger. Keep both blocks after you apply.",
  ]
}

check "either-engine" {
  title     = "Terraform and OpenTofu would do the same"
  condition = length(local.bare) + length(local.doubled) + length(local.tofu_only) == 0
  failure   = "Terraform and OpenTofu should do the same with this code, but `destroy` is not set for ${join(" and ", local.bare)}, and their defaults are different."

  diagnosis {
    when    = length(local.doubled) > 0
    message = "${local.doubled[0]} should have one `removed` block, but it has more. Terraform uses the first block, and OpenTofu uses the last."
  }
  diagnosis {
    when    = length(local.tofu_only) > 0
    message = "Terraform and OpenTofu should read the same blocks, but only OpenTofu reads ${local.tofu_only[0]}."
  }

  hints = [
    "Your plan shows the result for Terraform or for OpenTofu, but not for both. Think about what the other program would do with each block.",
    "If `destroy` is not set, Terraform deletes the object and OpenTofu forgets it. So a block without `destroy` is always wrong for one of them.",
    "In `migration.tf`, keep one block for each address, and give each a `lifecycle` with `destroy = true` or `destroy = false`.",
  ]
}

check "cache-destroyed" {
  title     = "The cache is destroyed"
  condition = destroyed("local_file.cache") && !managed("local_file.cache")
  failure   = "An apply should destroy the cache, but the cache is still in state. Apply when the plan deletes the cache and forgets the ledger."

  diagnosis {
    when    = !managed("local_file.cache") && length(local.cache_holders) > 0
    message = "The cache should be destroyed, but it is still in state, as ${join(", ", local.cache_holders)}."
  }
  diagnosis {
    when    = !managed("local_file.cache") && exists("out/cache.bin")
    message = "The cache was removed from state, but out/cache.bin still exists. Terraform can destroy only objects that are in state."
  }

  hints = [
    "Terraform must destroy the cache. This check does not pass if you delete the file by hand.",
    "Terraform can delete only objects that are in state. After it has forgotten the cache, no `removed` block can delete it.",
    "If the cache was forgotten, undo that step. Then set `destroy = true` in its `removed` block, and apply.",
  ]
}

check "ledger-left-state" {
  title     = "The ledger is removed from state"
  condition = length(local.holders) == 0
  failure   = "The ledger should be removed from state, but state still has it as ${join(", ", local.holders)}. Apply when the plan forgets it."

  hints = [
    "Saving a file changes only the code. It does not change state.",
    "Terraform forgets an object (removes it from state) only when you apply the plan.",
    "Apply when the plan's action is `forget` for `local_file.ledger`.",
  ]
}

include "removed-nothing-pending" {}

include "removed-showcase" {}

solution "spelled-out" {
  title = "Set destroy in each block"

  copy "edits/spelled-out" {}
  tf "plan" {
    expect = action(run, "local_file.cache") == "delete" && action(run, "local_file.ledger") == "forget"
    notes  = "Both objects are removed from state. The difference is on disk: one file is deleted, and the other is kept."
  }
  tf "apply" {}
}

solution "no-block-for-cache" {
  title = "Destroy the cache without a removed block"

  write "migration.tf" {
    content = <<-EOT
      removed {
        from = local_file.ledger
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "apply" {}
}

mistake "ledger-lost" {
  title = "Apply the migration unchanged"
  when  = engine.terraform
  fails = "ledger-intact"

  tf "apply" {}
}

mistake "cache-kept" {
  title = "Apply the migration unchanged"
  when  = engine.tofu
  fails = "cache-destroyed"

  tf "apply" {}
}

mistake "unread" {
  title = "Apply the migration without reading the plan"
  fails = "staging-safe"
  notes = "Terraform deletes the ledger. OpenTofu keeps the cache file, which nobody manages now. The author wanted neither result."

  tf "apply" {}
}

mistake "ledger-bare" {
  title = "Use OpenTofu's default for the ledger"
  when  = engine.tofu
  fails = "either-engine"

  replace "migration.tf" {
    old = "from = local_file.cache"
    new = "from = local_file.cache\n  lifecycle { destroy = true }"
  }
  tf "apply" {}
}

mistake "cache-bare" {
  title = "Use Terraform's default for the cache"
  when  = engine.terraform
  fails = "either-engine"

  replace "migration.tf" {
    old = "from = local_file.ledger"
    new = "from = local_file.ledger\n  lifecycle { destroy = false }"
  }
  tf "apply" {}
}

mistake "bare-blocks-left" {
  title = "Add correct blocks, and also keep the old ones"
  fails = "either-engine"

  copy "edits/spelled-out" {}
  move "migration.tf" { to = "spelled-out.tf" }
  copy "starter" {}
}

mistake "tofu-file" {
  title = "Correct the blocks in a file that Terraform does not read"
  when  = engine.tofu
  fails = "either-engine"

  copy "edits/spelled-out" {}
  move "migration.tf" { to = "migration.tofu" }
  copy "starter" {}
  tf "apply" {}
}

mistake "both-kept" {
  title = "Forget both objects"
  fails = "cache-destroyed"

  copy "edits/both-kept" {}
  tf "apply" {}
}

mistake "cache-by-hand" {
  title = "Forget both, delete the cache by hand, and correct its block"
  fails = "cache-destroyed"

  copy "edits/both-kept" {}
  tf "apply" {}
  delete "out/cache.bin" {}
  copy "edits/spelled-out" {}
}

mistake "swapped" {
  title = "Forget the cache, and destroy the ledger"
  fails = "ledger-intact"

  copy "edits/swapped" {}
  tf "apply" {}
}

mistake "state-rm" {
  title = "Keep the ledger by running state rm"
  fails = "staging-safe"

  tf "state rm local_file.ledger" {}
  delete "migration.tf" {}
  tf "apply" {}
}

mistake "not-applied" {
  title = "Correct the blocks, but do not apply"
  fails = "ledger-left-state"

  copy "edits/spelled-out" {}
}

mistake "index-too" {
  title = "Also delete the index's resource block"
  fails = "others-untouched"

  copy "edits/spelled-out" {}
  remove "resource.local_file.index" {}
  tf "apply" {}
}

scene "bare-block" {
  title = "A removed block that does not set destroy"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  write "main.tf" { content = "removed {\n  from = local_file.backup\n}\n" }
  tf "plan" {
    expect = engine.tofu ? (
      action(run, "local_file.backup") == "forget" && warned_as(run, "removed-without-lifecycle")
      ) : (
      action(run, "local_file.backup") == "delete" && length(run.warnings) == 0
    )
  }
}

scene "empty-lifecycle" {
  title = "An empty lifecycle block"

  replace "migration.tf" {
    old = "from = local_file.ledger"
    new = "from = local_file.ledger\n  lifecycle {}"
  }
  tf "plan" { expect = action(run, "local_file.ledger") == (engine.tofu ? "forget" : "delete") }
}

scene "spelled-out" {
  title = "Each block sets destroy"

  copy "edits/swapped" {}
  tf "plan" { expect = action(run, "local_file.cache") == "forget" && action(run, "local_file.ledger") == "delete" }
}

scene "two-blocks" {
  title = "Two removed blocks for one address"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.local_file.backup" { quiet = true }
  write "merged.tf" {
    content = <<-EOT
      removed {
        from = local_file.backup
        lifecycle { destroy = false }
      }
      removed {
        from = local_file.backup
        lifecycle { destroy = true }
      }
    EOT
  }
  tf "plan" { expect = action(run, "local_file.backup") == (engine.tofu ? "delete" : "forget") }
}

scene "two-blocks-reversed" {
  title = "Two removed blocks in the opposite order"

  write "migration.tf" {
    content = <<-EOT
      removed {
        from = local_file.ledger
        lifecycle { destroy = true }
      }
      removed {
        from = local_file.ledger
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "plan" { expect = action(run, "local_file.ledger") == (engine.tofu ? "forget" : "delete") }
}

scene "in-resource-refused" {
  title = "An older version refuses destroy in a resource"
  when  = !since(engine.tofu ? "1.12" : "1.16")

  copy "before" {}
  set "resource.local_file.index.lifecycle.destroy" { to = "false" }
  tf "plan" { error_kind = "unsupported-argument" }
}

scene "in-resource-destroy" {
  title = "A destroy, with destroy = false in a resource"
  when  = since(engine.tofu ? "1.12" : "1.16")

  copy "before" {}
  set "resource.local_file.index.lifecycle.destroy" { to = "false" }
  tf "destroy" {
    may_fail = true
    expect = alltrue([
      !managed("local_file.index") && intact("out/index.txt"),
      engine.tofu ? run.exit_code == 1 && failed_as(run, "destroy-left-forgotten") : run.ok,
    ])
  }
}

scene "in-resource-edits" {
  title = "Three edits to a resource with destroy = false"
  when  = since(engine.tofu ? "1.12" : "1.16")

  copy "before" {}
  set "resource.local_file.index.lifecycle.destroy" { to = "false" }
  tf "apply" {}

  set "resource.local_file.index.count" { to = "0" }
  tf "plan" { expect = same(values(run.actions), ["forget"]) }
  remove "resource.local_file.index.count" {}

  set "resource.local_file.index.filename" { to = "\"out/contents.txt\"" }
  tf "plan" {
    expect = action(run, "local_file.index") == "replace" && run.changes["local_file.index"].forgets_old == engine.tofu
  }

  remove "resource.local_file.index" {}
  tf "plan" { expect = action(run, "local_file.index") == (engine.tofu ? "forget" : "delete") }
}

scene "saved-plan" {
  title = "A forget in a saved plan"

  copy "edits/spelled-out" {}
  tf "plan -out=review.tfplan" { raw = true }
  tf "show -json review.tfplan" {
    expect = same(
      [
        for c in jsondecode(run.output).resource_changes : "${c.address} ${c.change.actions[0]} ${c.action_reason}"
        if !contains(c.change.actions, "no-op")
      ],
      [
        "local_file.cache delete delete_because_no_resource_config",
        "local_file.ledger forget delete_because_no_resource_config",
      ],
    )
  }
}

scene "streamed-plan" {
  title = "Two forgets and a delete in the streamed plan"

  copy "edits/both-kept" {}
  remove "resource.local_file.index" {}
  tf "plan -json" {
    raw = true
    expect = same(
      [
        for event in [for line in split("\n", trimspace(run.output)) : jsondecode(line)] :
        try("${event.change.resource.addr} ${event.change.action}", "summary remove ${event.changes.remove}")
        if contains(["planned_change", "change_summary"], event.type)
      ],
      ["local_file.cache remove", "local_file.ledger remove", "local_file.index delete", "summary remove 1"],
    )
  }
}

question "bare-block" {
  prompt = "What will this plan do with the backup?"
  scene  = "bare-block"

  choice "a" {
    text  = "Forget it: remove it from state, and keep the file"
    right = action(run, "local_file.backup") == "forget"
    why   = "That is the default in OpenTofu. The default in Terraform is to delete the object."
  }
  choice "b" {
    text  = "Delete the file"
    right = action(run, "local_file.backup") == "delete"
    why   = "That is the default in Terraform. The default in OpenTofu is to forget the object."
  }
  choice "c" {
    text  = "Stop with an error, because `lifecycle` is missing"
    right = !run.ok
    why   = "`lifecycle` is optional. Without it, Terraform deletes the object and OpenTofu forgets it."
  }
}

question "two-blocks" {
  prompt = "What will this plan do with the backup?"
  scene  = "two-blocks"

  choice "a" {
    text  = "Stop with an error about the duplicate"
    right = !run.ok
    why   = "Two resource blocks with the same address are an error, but two `removed` blocks are not."
  }
  choice "b" {
    text  = "Delete it"
    right = action(run, "local_file.backup") == "delete"
    why   = "OpenTofu does this, because it uses the last block, which says `true`."
  }
  choice "c" {
    text  = "Forget it"
    right = action(run, "local_file.backup") == "forget"
    why   = "Terraform does this, because it uses the first block, which says `false`."
  }
}

question "gate" {
  prompt = "What should the script look for in the saved plan?"

  choice "a" {
    text  = "`\"delete\"` in `change.actions`"
    right = true
    why   = "`actions` says what will happen. For an object that is forgotten, it is `[\"forget\"]`."
  }
  choice "b" {
    text = "An `action_reason` that starts with `delete_because`"
    why  = "An object that is forgotten has that reason too, so the script would reject a safe plan."
  }
  choice "c" {
    text = "An address that is no longer in the code"
    why  = "That is true both for a deleted object and for a forgotten one. Only `actions` shows the difference."
  }
}

demo {
  say {
    text  = "First, a small example. A colleague replaces the resource block of a backup with a `removed` block that has only `from`."
    notes = "Ask who would approve this change. It is short, and it contains the word removed but not the word destroy."
  }
  ask "bare-block" {}
  say {
    text  = "Now the task. `migration.tf` has two blocks like that. The cache must be destroyed, and the ledger must be kept."
    notes = "Ask whether one default can be correct for both objects."
  }
  play "mistake.unread" {}
  rewind {}
  say {
    text  = "When each block sets `destroy`, the default no longer matters."
    notes = "This is especially important for a team that is changing between Terraform and OpenTofu."
  }
  play "solution.spelled-out" {}
}
