grading = 2
minutes = 10

task = <<-EOT
  A colleague deleted the call to `module.legacy`, and now every plan fails.
  Make Terraform destroy that module's objects, including `out/legacy.txt`. Keep
  the objects of `module.app`. At the end, the call must be deleted and the plan
  must be empty. No child module may have a `provider` block, and state must not
  name a provider configuration inside a child module.
EOT

takeaway = <<-EOT
  Put `provider` blocks only in the root module. To fix a child module that has
  one, move the block to the root with the same settings, and apply even if the
  plan says "No changes". Only then delete the module's call. If you already get
  "Provider configuration not present", restore the call first.
EOT

on_cloud = {
  "module.legacy" = "On a real cloud, this would be part of the old server, which gets no traffic. You pay for it until it is destroyed."
  "module.app"    = "On a real cloud, this would be part of the server that handles the shop's traffic, and requests would fail while it was gone."
}

hints = [
  "The error names a provider configuration. Which module is it in, and does the code still call that module?",
  "To destroy the objects of module.legacy, Terraform needs the module in the code again for a short time. modules/legacy/README.md shows the `module` block.",
  "Restore the `module \"legacy\"` block, and run `init`. Delete the `provider` block in modules/legacy/main.tf, and apply. Only then delete the call, and apply again.",
]

setup {
  copy "starter" {}
  copy "call" {}
  tf "get" {}
  tf "apply" {}
  delete "legacy.tf" {}
}

locals {
  legacy_calls = [for path, m in modules : path if path == "module.legacy" || m.dir == "modules/legacy"]
}

unchanged "app-kept" {
  title       = "The objects of module.app are kept"
  except      = ["module.legacy"]
  allow_moves = true

  hints = [
    "An apply or a state command changed something outside module.legacy.",
    "A `destroy` without `-target` destroys everything. The app's id is random, so Terraform can't create the same one again.",
    "Undo until this check passes. Then apply only plans that don't change module.app.",
  ]
}

include "modules-legacy" {}

check "no-child-block" {
  title     = "No child module has a provider block"
  condition = length(local.children_with_providers) == 0
  failure   = "Only the root module should have `provider` blocks, but there is one in ${join(" and in ", local.children_with_providers)}."

  hints = [
    "What would happen if someone deleted the call to module.app?",
    "A child module with no `provider` block inherits the root module's configuration. Keep its `required_providers`.",
    "Move both `provider` blocks from modules/app/main.tf to the root module.",
  ]
}

check "state-rewritten" {
  title     = "State names only the root's providers"
  condition = length(local.child_providers_in_state) == 0
  failure   = "State should name only the root module's provider configurations, but it still names one inside ${split(".provider", local.child_providers_in_state[0])[0]}. Only an apply changes that, even when the plan is empty."

  hints = [
    "Run `terraform state pull`, and look at the `provider` value of each resource.",
    "An edit or a plan doesn't change state. An apply does, even when it says \"No changes\".",
    "When the child modules have no `provider` blocks, apply.",
  ]
}

check "call-deleted" {
  title     = "The call to module.legacy is deleted"
  condition = length(local.legacy_calls) == 0
  failure   = "At the end, nothing should call modules/legacy, but the code still has ${join(" and ", local.legacy_calls)}."

  hints = [
    "You need the call while you fix the error. Delete it last.",
    "A `module` block with `count = 0` is still a call.",
    "When state no longer names a provider configuration inside module.legacy, delete the whole `module \"legacy\"` block.",
  ]
}

check "settled" {
  title     = "The plan is empty"
  condition = plan.empty
  failure   = "The plan should be empty, but it would ${describe(plan)}."

  diagnosis {
    when    = action(plan, "module.legacy.local_file.server") == "create"
    message = "The plan should be empty, but the call to module.legacy is still there, so the next apply would create its server again."
  }

  hints = [
    "Read the plan. Is that what you want to happen next?",
    "At the end, the code has no call to module.legacy, and state has none of its objects.",
    "Delete the `module \"legacy\"` call, and apply if the plan still has something to destroy.",
  ]
}

showcase {
  title       = "Delete the other module without an error"
  unprotected = true

  say { text = "Years later, `module.app` is no longer needed either. Someone just deletes its call, as they did with `module.legacy`." }
  remove "module.app" {}
  tf "apply" { expect = !managed("module.app") && !exists("out/app.txt") }
  say { text = "This time it works. The providers are configured in the root module, so they are still there to destroy the module's objects." }
}

solution "inherit" {
  title = "Restore the call, move the provider blocks, apply, and delete the call"
  notes = "Pause at the first apply. It changes no object, but it updates the providers in state."

  copy "call" {}
  tf "init" {}
  copy "root-providers" {}
  remove "provider.local" { in = "modules/legacy" }
  remove "provider.local" { in = "modules/app" }
  remove "provider.random" { in = "modules/app" }
  tf "apply" { expect = length(run.order) == 0 }
  delete "legacy.tf" {}
  delete "modules/legacy" {}
  tf "plan" {}
  tf "apply" {}
}

solution "target" {
  title = "Restore the call, and destroy the module with -target"

  copy "call" {}
  tf "get" {}
  tf "destroy -target=module.legacy" {}
  delete "legacy.tf" {}
  remove "provider.local" { in = "modules/app" }
  remove "provider.random" { in = "modules/app" }
  tf "apply" {}
}

mistake "state-rm" {
  title = "Stop the error with state rm"
  notes = "The plan works again, but the server is still running. Ask how long it would take someone to notice the cost."
  fails = "legacy-destroyed"

  tf "state rm module.legacy" {}
  remove "provider.local" { in = "modules/app" }
  remove "provider.random" { in = "modules/app" }
  tf "apply" {}
}

mistake "state-rm-and-rm" {
  title = "Run state rm, and delete the file by hand"
  fails = "legacy-destroyed"

  tf "state rm module.legacy" {}
  delete "out/legacy.txt" {}
  remove "provider.local" { in = "modules/app" }
  remove "provider.random" { in = "modules/app" }
  tf "apply" {}
}

mistake "by-hand" {
  title = "Remove the module from state with a removed block, and delete its file by hand"
  fails = "legacy-destroyed"

  copy "call" {}
  tf "get" {}
  remove "provider.local" { in = "modules/legacy" }
  remove "provider.local" { in = "modules/app" }
  remove "provider.random" { in = "modules/app" }
  tf "apply" {}
  delete "legacy.tf" {}
  write "removed.tf" {
    content = <<-EOT
      removed {
        from = module.legacy
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "apply" {}
  delete "out/legacy.txt" {}
}

mistake "root-block" {
  title = "Only add provider blocks to the root module"
  fails = "plans"

  copy "root-providers" {}
}

mistake "app-left" {
  title = "module.legacy is destroyed, but module.app keeps its provider blocks"
  fails = "no-child-block"

  copy "call" {}
  tf "get" {}
  tf "destroy -target=module.legacy" {}
  delete "legacy.tf" {}
}

mistake "app-not-applied" {
  title = "The app's provider blocks are deleted, but the change is not applied"
  fails = "state-rewritten"

  copy "call" {}
  tf "get" {}
  tf "destroy -target=module.legacy" {}
  delete "legacy.tf" {}
  remove "provider.local" { in = "modules/app" }
  remove "provider.random" { in = "modules/app" }
}

mistake "destroyed-all" {
  title = "Run destroy without -target"
  fails = "app-kept"

  copy "call" {}
  tf "get" {}
  tf "destroy" {}
}

mistake "call-left" {
  title = "The module is destroyed with -target, but its call is not deleted"
  fails = "settled"

  copy "call" {}
  tf "get" {}
  tf "destroy -target=module.legacy" {}
}

mistake "switched-off" {
  title = "The module is destroyed with count = 0, but its call is not deleted"
  fails = "call-deleted"

  copy "call" {}
  tf "get" {}
  remove "provider.local" { in = "modules/legacy" }
  remove "provider.local" { in = "modules/app" }
  remove "provider.random" { in = "modules/app" }
  tf "apply" {}
  set "module.legacy.count" { to = "0" }
  tf "apply" {}
}

scene "own-provider" {
  title = "The search module has its own provider block"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { expect = length(modules["module.search"].providers) == 1 }
}

scene "inherited" {
  title = "The search module inherits the root module's configuration"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  move "modules/search/providers.tf" { to = "providers.tf" }
  tf "apply" { expect = length(run.order) == 0 && !anytrue([for p in state.providers : startswith(p, "module.")]) }
}

scene "stuck" {
  title = "The call is deleted"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  delete "search.tf" {}
  tf "validate" { quiet = true }
  tf "plan" { error_kind = "provider-not-present" }
}

scene "no-count" {
  title = "count on a module with a provider block"
  from  = "empty"

  copy "starter" {}
  set "module.app.count" { to = "1" }
  tf "get" {}
  tf "validate" { expect = strcontains(run.output, "Redundant empty provider block") }
  set "provider.random.version" {
    in = "modules/app"
    to = "\">= 3.6\""
  }
  tf "plan" { error_kind = "module-has-provider" }
}

scene "root-block" {
  title = "The root module gets a provider block"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  delete "search.tf" { quiet = true }
  write "providers.tf" { content = "provider \"local\" {}\n" }
  tf "plan" { error_kind = "provider-not-present" }
}

scene "removed-block" {
  title = "A removed block for the module"

  write "removed.tf" {
    content = <<-EOT
      removed {
        from = module.legacy
        lifecycle {
          destroy = true
        }
      }
    EOT
  }
  tf "plan" { error_kind = "provider-not-present" }
  set "removed.lifecycle.destroy" { to = "false" }
  tf "plan" { error_kind = "provider-not-present" }
}

scene "state-rm" {
  title = "The module is removed from state"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  delete "search.tf" { quiet = true }
  tf "state rm module.search" {}
  tf "plan" { expect = run.empty && exists("out/index.txt") }
}

scene "empty-apply" {
  title = "An apply with no changes comes before the call is deleted"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  move "modules/search/providers.tf" {
    to    = "providers.tf"
    quiet = true
  }
  tf "apply" {
    expect = (
      strcontains(run.output, "Apply complete! Resources: 0 added, 0 changed, 0 destroyed.") &&
      !anytrue([for p in state.providers : startswith(p, "module.")])
    )
  }
  # A prediction is shown before it runs, so the apply has no output of its own yet.
  say { text = "The apply reports \"0 added, 0 changed, 0 destroyed\". Then you delete the call." }
  delete "search.tf" {}
  tf "plan" { expect = action(run, "module.search.local_file.index") == "delete" }
}

scene "skipped-apply" {
  title = "The call is deleted after a plan, with no apply"

  copy "call" {}
  tf "get" {}
  remove "provider.local" { in = "modules/legacy" }
  tf "plan" {
    expect = run.empty && anytrue([for p in state.providers : startswith(p, "module.legacy.provider")])
  }
  delete "legacy.tf" {}
  tf "plan" { error_kind = "provider-not-present" }
}

scene "targeted" {
  title = "A destroy with -target also destroys dependents, and the next plan creates them again"

  copy "call" {}
  set "module.app.name" { to = "substr(\"shop$${module.legacy.id}\", 0, 4)" }
  tf "get" {}
  tf "apply" {}
  tf "destroy -target=module.legacy" { expect = !managed("module.legacy") && !managed("module.app") }
  tf "plan" { expect = action(run, "module.legacy.local_file.server") == "create" }
}

scene "adopted" {
  title = "The server moves to the root module"

  write "adopted.tf" {
    content = <<-EOT
      resource "local_file" "legacy" {
        filename = "out/legacy.txt"
        content  = ${jsonencode(baseline.disk["out/legacy.txt"])}
      }

      moved {
        from = module.legacy.local_file.server
        to   = local_file.legacy
      }
    EOT
  }
  tf "plan" { expect = action(run, "local_file.legacy") == "move" }
}

question "root-block" {
  prompt = "What will the plan do now?"
  scene  = "root-block"

  choice "a" {
    text  = "Destroy the index, with the root module's configuration"
    right = action(run, "module.search.local_file.index") == "delete"
    why   = "The root module's configuration could point to another account, so Terraform doesn't use it."
  }
  choice "b" {
    text  = "Fail, because the provider is configured twice"
    right = failed_as(run, "duplicate")
    why   = "Terraform allows each module to have its own configuration of a provider."
  }
  choice "c" {
    text  = "Fail with the same error"
    right = failed_as(run, "provider-not-present")
    why   = "State names the configuration inside `module.search`, and Terraform accepts no other configuration."
  }
}

question "state-rm" {
  prompt = "What will the plan do after that?"
  scene  = "state-rm"

  choice "a" {
    text  = "Nothing, and out/index.txt still exists"
    right = run.empty
    why   = "`state rm` changes only state. It never changes the object."
  }
  choice "b" {
    text  = "Delete out/index.txt"
    right = contains(values(run.actions), "delete")
    why   = "A plan can delete only objects that are in state, and the index is no longer in state."
  }
  choice "c" {
    text  = "Fail with the same error"
    right = !run.ok
    why   = "The error came from the module's entry in state, and that entry is gone."
  }
}

question "empty-apply" {
  prompt = "What will the last plan do?"
  scene  = "empty-apply"

  choice "a" {
    text  = "Fail as before, because the apply did nothing"
    right = !run.ok
    why   = "The apply changed no object, but it updated the `provider` value in state."
  }
  choice "b" {
    text  = "Destroy the index"
    right = action(run, "module.search.local_file.index") == "delete"
    why   = "The apply recorded the root module's configuration in state, and that configuration still exists."
  }
  choice "c" {
    text  = "Nothing, because the apply removed the index from state"
    right = run.empty
    why   = "The call was in the code during the apply, so the index stayed in state. Only its provider configuration changed."
  }
}

demo {
  say {
    text  = "First, a small example. `modules/search` has its own `provider` block, and a colleague deletes the call to it."
    notes = "Ask who has seen the error that comes next, and what they did about it."
  }
  play "scene.stuck" {}
  ask "root-block" {}
  say { text = "You start again. You restore the call, and move the child module's `provider` block to the root module." }
  ask "empty-apply" {}
  say { text = "Now the task. The call to `module.legacy` was deleted, and every plan fails. Its server must be destroyed, and `module.app` must be kept." }
  play "mistake.state-rm" {}
  rewind {}
  play "solution.inherit" {}
  say {
    text  = "Child modules declare the providers that they need. The root module configures them."
    notes = "Suggest that everyone searches their own modules for provider blocks, before anyone deletes a call."
  }
}
