grading = 2
minutes = 10
open    = "modules/backup/main.tf"

task = <<-EOT
  The caller of `modules/backup` must supply both configurations of its `local`
  provider. The primary copy must use the root module's default one (Frankfurt).
  The replica must use a new one, `local.dublin`. Keep every object at its
  address. The final plan must be empty, with no provider warnings, and state
  must name only the root module's configurations.
EOT

takeaway = <<-EOT
  A child module never inherits a provider configuration that has an `alias`.
  Declare the name in the module's `configuration_aliases`, and pass it in the
  call: `providers = { aws.name_in_module = aws.name_in_caller }`. Terraform
  doesn't check that you passed the right region. After you convert a module,
  apply even if the plan is empty, so that state records the new configurations.
EOT

on_cloud = {
  "module.backup"         = "On a real cloud, this would be part of the backup vault, and the backups that it holds would be lost."
  "local_file.price_list" = "On a real cloud, this would be the price list for Australia, and customers there would get errors while it was gone."
}

hints = [
  "The error names a provider configuration. If it is inside module.backup, you don't need to restore the `provider` block. How else can the module get that configuration?",
  "Each alias that the module uses must be declared in the module, and passed in the call. Each configuration that the call passes must exist in the root module.",
  "In the call, write `providers = { local.primary = local, local.replica = local.dublin }`. Add a `provider \"local\"` block with `alias = \"dublin\"` to providers.tf.",
]

locals {
  children_with_providers = [for path, m in modules : path if path != "root" && length(m.providers) > 0]

  wanted = {
    "module.backup.local_file.primary" = "local"
    "module.backup.local_file.replica" = "local.dublin"
    "local_file.price_list"            = "local.sydney"
  }

  # `state` doesn't say which resource has which configuration, so these read the state file.
  # Each value is written as in code, such as "local.dublin" or "module.backup.local.replica".
  in_state = {
    for r in jsondecode(plan.disk["terraform.tfstate"]).resources :
    "${try("${r.module}.", "")}${r.type}.${r.name}" => join("", regex("^(.*)provider\\[.*/(\\w+)\"\\](.*)$", r.provider))
  }
  in_code = {
    for r in jsondecode(probe.applied.disk["terraform.tfstate"]).resources :
    "${try("${r.module}.", "")}${r.type}.${r.name}" => join("", regex("^(.*)provider\\[.*/(\\w+)\"\\](.*)$", r.provider))
  }
  wrong_in_state = [for address, name in local.wanted : address if lookup(local.in_state, address, "") != name]
  wrong_in_code  = [for address, name in local.wanted : address if lookup(local.in_code, address, "") != name]
}

probe "applied" {
  title = "The code is applied in a new environment"
  from  = "empty"
  tf "apply" {}
}

unchanged "nothing-lost" {
  title = "Every object is kept, at its address"

  hints = [
    "An apply or a state command changed an object or its address.",
    "A change of provider configuration needs no new address, and doesn't recreate anything.",
    "Undo until this check passes. Then apply only a plan that says \"No changes\".",
  ]
}

check "no-child-block" {
  title     = "No child module has a provider block"
  condition = length(local.children_with_providers) == 0
  failure   = "Only the root module should have `provider` blocks, but there is still one in ${join(" and in ", local.children_with_providers)}."

  hints = [
    "Which file currently says that the backups are in Frankfurt and Dublin?",
    "A child module only declares the names of the configurations that it needs. The `provider` blocks belong in the root module.",
    "Delete both `provider` blocks from modules/backup/main.tf. Keep the `provider` arguments of the two resources.",
  ]
}

check "declared" {
  title     = "The module declares the aliases it needs"
  condition = !warned_as(plan, "undefined-provider") && !warned_as(plan, "empty-provider-block")
  failure   = "The plan warns about an undefined provider: a `providers` map uses a name that its module doesn't declare. Look at modules/backup/versions.tf."

  diagnosis {
    when    = warned_as(plan, "empty-provider-block")
    message = "The plan warns about an empty `provider` block in a child module. The module should declare its aliases without any `provider` block."
  }

  hints = [
    "How would another team find out which provider configurations the module needs?",
    "A module lists its aliases in the provider's entry in `required_providers`.",
    "In modules/backup/versions.tf, add `configuration_aliases = [local.primary, local.replica]` to the `local` entry.",
  ]
}

check "right-regions" {
  title     = "Each object is in the right region"
  condition = length(local.wrong_in_code) == 0
  failure   = "${local.wrong_in_code[0]} should use the root module's configuration `${local.wanted[local.wrong_in_code[0]]}`, but your code gives it `${local.in_code[local.wrong_in_code[0]]}`."

  diagnosis {
    when    = !contains(keys(local.in_code), local.wrong_in_code[0])
    message = "Your code should still declare ${local.wrong_in_code[0]}, but it doesn't."
  }

  hints = [
    "Read the comments above the `provider` blocks. Which regions does the root module have, and which one is missing?",
    "In `providers`, the left side is the module's name for a configuration, and the right side is the root module's. The default configuration is written as `local`.",
    "Add a `provider \"local\"` block with `alias = \"dublin\"` to providers.tf. In the call, write `providers = { local.primary = local, local.replica = local.dublin }`.",
  ]
}

check "settled" {
  title     = "The plan is empty"
  condition = plan.empty
  failure   = "This change should not affect any object, but the plan would ${describe(plan)}."

  hints = [
    "Read the plan. Did you change or delete anything besides the provider configurations?",
    "The resources keep their names and their other arguments, and the call keeps its name and its input.",
    "Keep `module \"backup\"` with `name = \"orders\"`, its three resources, and `local_file.price_list` as they were.",
  ]
}

check "state-rewritten" {
  title     = "State names the root's configurations"
  condition = length(local.wrong_in_state) == 0 && !anytrue([for p in plan.state.providers : startswith(p, "module.")])
  failure   = "State should name only the root module's provider configurations, but it still names one inside a child module. Only an apply changes that."

  diagnosis {
    when    = !contains(keys(local.in_state), local.wrong_in_state[0])
    message = "State should still have ${local.wrong_in_state[0]}, but it doesn't. Undo until it is back."
  }
  diagnosis {
    when    = length(local.wrong_in_state) > 0
    message = "State should record `${local.wanted[local.wrong_in_state[0]]}` for ${local.wrong_in_state[0]}, but it records `${local.in_state[local.wrong_in_state[0]]}`. State changes only when you apply."
  }

  hints = [
    "Run `terraform state pull`, and look at the `provider` value of each resource.",
    "An edit or a plan doesn't change state. An apply does, even when it says \"No changes\".",
    "When the checks above pass, apply.",
  ]
}

showcase {
  title       = "Delete the module call without an error"
  unprotected = true

  say { text = "Years later, the orders database is no longer needed. Someone deletes the call to `module.backup`." }
  remove "module.backup" {}
  tf "apply" { expect = !managed("module.backup") && !exists("out/orders-replica.txt") && exists("out/sydney/prices.txt") }
  say { text = "Terraform destroyed the objects in both regions. It could do that because both provider configurations are still in the root module." }
}

solution "two-aliases" {
  title = "Declare both aliases, pass them, and apply"
  notes = "Point at the left and the right side of each pair. The apply changes no object, but it updates state."

  copy "passed" {}
  tf "apply" { expect = length(run.order) == 0 && length(run.warnings) == 0 }
}

solution "default-and-alias" {
  title = "Use the default configuration for the primary, and one alias"

  copy "passed" {}
  remove "resource.local_file.primary.provider" { in = "modules/backup" }
  replace "modules/backup/versions.tf" {
    old = "local.primary, "
    new = ""
  }
  set "module.backup.providers" { to = "{ local = local, local.replica = local.dublin, random = random }" }
  tf "apply" {}
}

solution "inherited-default" {
  title = "Inherit the default configuration, and rename the alias"

  copy "passed" {}
  remove "resource.local_file.primary.provider" { in = "modules/backup" }
  set "resource.local_file.replica.provider" {
    in = "modules/backup"
    to = "local.second"
  }
  replace "modules/backup/versions.tf" {
    old = "local.primary, local.replica"
    new = "local.second"
  }
  set "module.backup.providers" { to = "{ local.second = local.dublin }" }
  tf "apply" {}
}

mistake "not-applied" {
  title = "The code is right, but it is not applied"
  notes = "The plan is empty, so the work looks finished. Ask what happens when someone deletes the call."
  fails = "state-rewritten"

  copy "passed" {}
  tf "plan" { expect = run.empty }
}

mistake "not-passed" {
  title = "The call passes only one of the two aliases"
  fails = "plans"

  copy "passed" {}
  set "module.backup.providers" { to = "{ local.primary = local }" }
  tf "plan" { error_kind = "provider-not-passed" }
}

mistake "blocks-moved" {
  title = "The provider blocks are moved to the root module, and nothing is passed"
  fails = "plans"

  copy "passed/modules/backup/main.tf" { to = "modules/backup" }
  append "providers.tf" {
    content = <<-EOT
      provider "local" { alias = "primary" }
      provider "local" { alias = "replica" }
    EOT
  }
  tf "plan" { error_kind = "provider-not-present" }
}

mistake "sides-swapped" {
  title = "The left and right sides are swapped"
  fails = "plans"

  copy "passed" {}
  set "module.backup.providers" { to = "{ local = local.primary, local.dublin = local.replica }" }
}

mistake "blocks-left" {
  title = "The aliases are passed, but the module keeps its provider blocks"
  fails = "no-child-block"

  copy "passed/main.tf" {}
  copy "passed/providers.tf" {}
  tf "apply" {}
}

mistake "undeclared" {
  title = "The aliases are passed, but the module doesn't declare them"
  fails = "declared"

  copy "passed" {}
  copy "starter/modules/backup/versions.tf" { to = "modules/backup" }
  tf "apply" {}
}

mistake "crossed" {
  title = "Each alias gets the other one's region"
  notes = "Terraform accepts this with no warning. Ask who would notice it in a review."
  fails = "right-regions"

  copy "passed" {}
  set "module.backup.providers" { to = "{ local.primary = local.dublin, local.replica = local }" }
  tf "apply" { expect = length(run.order) == 0 && length(run.warnings) == 0 }
}

mistake "crossed-in-state" {
  title = "The wrong regions are applied, and the correction is not"
  fails = "state-rewritten"

  copy "passed" {}
  set "module.backup.providers" { to = "{ local.primary = local.dublin, local.replica = local }" }
  tf "apply" {}
  copy "passed" {}
}

mistake "one-region" {
  title = "Both resources use the default configuration"
  fails = "right-regions"

  copy "passed/modules/backup/main.tf" { to = "modules/backup" }
  copy "passed/providers.tf" {}
  remove "resource.local_file.primary.provider" { in = "modules/backup" }
  remove "resource.local_file.replica.provider" { in = "modules/backup" }
  tf "apply" {}
}

mistake "sydney-renamed" {
  title = "The alias for Sydney is renamed and used for Dublin"
  fails = "right-regions"

  copy "passed" {}
  write "providers.tf" { content = "provider \"local\" {}\nprovider \"local\" { alias = \"dublin\" }\n" }
  set "resource.local_file.price_list.provider" { to = "local.dublin" }
  tf "apply" {}
}

mistake "call-renamed" {
  title = "The call gets a new name too"
  fails = "settled"

  copy "passed" {}
  tf "apply" {}
  replace "main.tf" {
    old = "module \"backup\""
    new = "module \"orders_backup\""
  }
  tf "get" {}
}

mistake "recreated" {
  title = "The module is destroyed, and created again with the new configurations"
  fails = "nothing-lost"

  tf "destroy -target=module.backup" {}
  copy "passed" {}
  tf "apply" {}
}

scene "inherited" {
  title = "A child module uses an alias of the root module"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  write "modules/website/certificate.tf" {
    content = <<-EOT
      resource "random_id" "certificate" {
        provider    = random.us
        byte_length = 4
      }
    EOT
  }
  tf "plan" { error_kind = "provider-not-present" }
}

scene "passed" {
  title = "The module declares an alias, and the call passes it"
  from  = "empty"

  copy "example" { quiet = true }
  copy "example-passed" {}
  tf "get" { quiet = true }
  tf "apply" { expect = length(run.warnings) == 0 && anytrue([for p in state.providers : endswith(p, "].us")]) }
}

scene "not-passed" {
  title = "The call omits a declared alias"
  from  = "empty"

  copy "example" {}
  copy "example-passed" {}
  tf "get" {}
  remove "module.website.providers" {}
  tf "plan" { error_kind = "provider-not-passed" }
}

scene "wrong-region" {
  title = "The website's call passes another configuration"
  from  = "empty"

  copy "example" { quiet = true }
  copy "example-passed" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old = "random.cert = random.us"
    new = "random.cert = random"
  }
  tf "plan" { expect = run.empty && length(run.warnings) == 0 }
}

scene "converted" {
  title = "A module with its own provider block is converted"
  from  = "empty"

  copy "example" {}
  copy "example-passed/modules/website/certificate.tf" { to = "modules/website" }
  write "modules/website/providers.tf" { content = "provider \"random\" { alias = \"cert\" }\n" }
  tf "get" {}
  tf "apply" {}
  delete "main.tf" {}
  tf "plan" { error_kind = "provider-not-present" }

  copy "example-passed/main.tf" {}
  tf "plan" { expect = warned_as(run, "empty-provider-block") }
  delete "modules/website/providers.tf" {}
  tf "plan" { expect = warned_as(run, "undefined-provider") }

  copy "example-passed" {}
  tf "plan" { expect = run.empty && anytrue([for p in state.providers : startswith(p, "module.")]) }
  tf "apply" { expect = length(run.order) == 0 && !anytrue([for p in state.providers : startswith(p, "module.")]) }
}

scene "alias-deleted" {
  title = "The website's call and its alias are deleted in one change"
  from  = "empty"

  copy "example" { quiet = true }
  copy "example-passed" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  delete "main.tf" { quiet = true }
  write "providers.tf" { content = "provider \"random\" {}\n" }
  tf "plan" { error_kind = "provider-not-present" }
}

scene "alias-last" {
  title = "The call is deleted first, and the alias after an apply"
  from  = "empty"

  copy "example" {}
  copy "example-passed" {}
  tf "get" {}
  tf "apply" {}
  delete "main.tf" {}
  tf "apply" { expect = length(state.addresses) == 0 }
  write "providers.tf" { content = "provider \"random\" {}\n" }
  tf "plan" { expect = run.empty }
}

scene "no-block" {
  title = "A root resource uses an alias that has no provider block"
  from  = "empty"

  copy "example-passed/modules/website/certificate.tf" {}
  tf "plan" { error_kind = "provider-not-present" }
}

question "inherited" {
  prompt = "The root module has `random.us`. What will the plan do?"
  scene  = "inherited"

  choice "a" {
    text  = "Create the certificate with the root module's `random.us`"
    right = run.ok && length(run.warnings) == 0
    why   = "The same name in the root module is not enough. An alias is never inherited."
  }
  choice "b" {
    text  = "Fail, because the child module has no such configuration"
    right = failed_as(run, "provider-not-present")
    why   = "Terraform looks for `random.us` inside `module.website`, and nothing passes it there."
  }
  choice "c" {
    text  = "Warn, and use the default configuration"
    right = run.ok && length(run.warnings) > 0
    why   = "Terraform never uses the default configuration in place of a missing alias."
  }
}

question "wrong-region" {
  prompt = "What will the plan do with the certificate?"
  scene  = "wrong-region"

  choice "a" {
    text  = "Nothing, and it gives no warning"
    right = run.empty && length(run.warnings) == 0
    why   = "Terraform uses the configuration that the code gives now. In this example, the provider finds no difference with that configuration."
  }
  choice "b" {
    text  = "Replace it, because its configuration changed"
    right = action(run, "module.website.random_id.certificate") == "replace"
    why   = "A different configuration is not a reason to replace an object. Only what the provider reports about the object matters."
  }
  choice "c" {
    text  = "Fail, because state names `random.us`"
    right = !run.ok
    why   = "While the resource is in the code, the code decides which configuration it uses."
  }
}

question "alias-deleted" {
  prompt = "The call is deleted too. What will the plan do?"
  scene  = "alias-deleted"

  choice "a" {
    text  = "Destroy everything with the default configuration"
    right = action(run, "module.website.random_id.certificate") == "delete"
    why   = "The default configuration could point to another region, so Terraform doesn't use it."
  }
  choice "b" {
    text  = "Remove the certificate from state without destroying it"
    right = run.ok && action(run, "module.website.random_id.certificate") != "delete"
    why   = "A missing configuration never makes Terraform remove an object from state."
  }
  choice "c" {
    text  = "Fail, because state still names `random.us`"
    right = failed_as(run, "provider-not-present")
    why   = "When a resource is no longer in the code, Terraform uses the configuration that state records for it."
  }
}

demo {
  say {
    text  = "First, a small example. The root module has a default configuration of `random`, and a second one with `alias = \"us\"`. It calls `module.website`."
    notes = "Ask who has a module that works in two regions or two accounts."
  }
  ask "inherited" {}
  play "scene.passed" {}
  ask "wrong-region" {}
  say {
    text  = "Now the task. `modules/backup` has its own `provider` blocks, for Frankfurt and for Dublin. The root module must supply both, and nothing may be recreated."
    notes = "Ask for the four steps before you show them: configure, declare, pass, and apply."
  }
  play "mistake.not-applied" {}
  rewind {}
  play "solution.two-aliases" {}
  say {
    text  = "The child module declares its aliases, and the call passes them. An apply then records them in state."
    notes = "On a real cloud, copy the region and the role from the module's blocks before you delete them."
  }
}
