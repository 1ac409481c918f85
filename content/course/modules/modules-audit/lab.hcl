grading = 2
minutes = 15
open    = "README.md"

task = <<-EOT
  Your team has taken over this repository. It has some of the five problems from
  this track, and some correct code that looks similar. Read it, and answer the
  five questions. Then fix the most dangerous problem. You do not have to fix the
  others. Keep every object as it is, and do not restructure correct code.
EOT

takeaway = <<-EOT
  To audit a repository, read the root module, open each module that it calls,
  follow the outputs, and search for `provider` blocks. First fix whatever can
  destroy an object without a commit, such as a version range on a module. Do
  not move a nested module if only its parent uses it. `tflab review` also lists
  problems, but you must decide which finding matters most.
EOT

on_cloud = {
  "module.archive"  = "On a real cloud, this would be the bucket that holds every ticket that was sold. A new bucket would start empty."
  "module.database" = "On a real cloud, this would be the sales database. A new one would start empty."
  "module.api"      = "On a real cloud, this would be part of the service that sells tickets, or one of its alarms."
  "module.worker"   = "On a real cloud, this would be the worker or its queue, and customers who have paid would get no ticket."
  "module.mailer"   = "On a real cloud, this would be the identity that signs receipts, and mail servers would reject the receipts while it was gone."
}

# Every version is published from the start, so the first apply needs a pin.
setup {
  copy "starter" {}
  replace "storage.tf" {
    old = "~> 1.4.0"
    new = "1.4.1"
  }
  tf "get" {}
  tf "apply" {}
  copy "starter" {}
}

locals {
  wrong_answers = [
    for topic, right in {
      "thin wrappers"   = correct("wrapper")
      "nested modules"  = correct("nesting")
      "layout"          = correct("layout")
      "provider blocks" = correct("provider")
      "versions"        = correct("versions")
    } : topic if !right
  ]

  applied_versions = { "module.archive" = "1.4.1", "module.database" = "2.1.0" }
  from_registry    = [for call in keys(local.applied_versions) : call if startswith(try(modules[call].source, ""), "registry.tflab.test/")]
  # One exact part makes a whole constraint exact, as in "1.4.1, < 2.0".
  pinned = [
    for call in local.from_registry : call
    if anytrue([for part in split(",", modules[call].version) : can(regex("^\\s*=?\\s*v?[0-9.]+\\s*$", part))])
  ]
  other_version = [for call in local.pinned : call if modules[call].installed != local.applied_versions[call]]

  alarm_modules = [for path, m in modules : path if contains(m.resources, "local_file.alarm")]
  not_called    = setsubtract(["modules/api", "modules/mailer", "modules/queue", "modules/worker"], [for m in values(modules) : m.dir])
}

hints = [
  "Read the error. Is it about a module that is not installed?",
  "After you change the `source` or the `version` of a module call, Terraform has to install the module again.",
  "Run `init`. If you still get the error, undo your last edit.",
]

unchanged "nothing-lost" {
  title       = "No object was destroyed or changed"
  allow_moves = true

  hints = [
    "An apply changed an object. The right fix changes none.",
    "The ids are random. After one is destroyed, the same code creates a different one, so no edit can restore the original id.",
    "Undo until this check passes. Do not apply a plan that destroys or replaces anything.",
  ]
}

check "audit" {
  title     = "All five questions have right answers"
  condition = length(local.wrong_answers) == 0
  failure   = "These questions do not have the right answer yet: ${join(", ", local.wrong_answers)}."

  hints = [
    "Open every `.tf` file, including those in the modules. The repository does not have all five problems.",
    "For each nested module, ask who uses its outputs. For each `provider` block, ask whether its folder is a root module. For each version, look for an operator.",
    "Open the lab's shell, and run `tflab review .` there. It reports three problems, and the repository has no others.",
  ]
}

check "worst-fixed" {
  title     = "The most dangerous problem is fixed"
  condition = length(local.pinned) == 2 && length(local.other_version) == 0
  failure   = "The code still has a problem that can destroy an object even if nobody changes this repository."

  diagnosis {
    when    = length(local.from_registry) < 2
    message = "The root module should still call module.database and module.archive from the registry, but it does not."
  }
  diagnosis {
    when    = length(local.other_version) > 0
    message = "${local.other_version[0]} is pinned to ${modules[local.other_version[0]].installed}, which is not the version that was applied. Look for the version that gives an empty plan."
  }

  hints = [
    "README.md says what the pipeline does. Could the pipeline install a different version of a module than you have?",
    "A new checkout installs the newest version that each module call allows. Pin the call to the version that was applied.",
    "In storage.tf, `~> 1.4.0` allows any 1.4.x. Version 1.4.1 was applied, so write `version = \"1.4.1\"`, and run `init`.",
  ]
}

check "sound-kept" {
  title     = "Correct modules keep their structure"
  condition = same(local.alarm_modules, ["module.api.module.alarms"]) && length(local.not_called) == 0
  failure   = "The alarms should stay in module.api.module.alarms, and nowhere else. Only the API uses them, so the nesting was correct. Every caller of the API module should get the alarms too."

  diagnosis {
    when    = length(local.not_called) > 0
    message = "The code should still call ${join(" and ", local.not_called)}. No module in this repository is a thin wrapper, so none needs to be removed."
  }

  hints = [
    "You changed a module that caused no problem.",
    "A small module is correct if it combines resources or adds logic. A nested module is correct if only its parent uses it.",
    "Restore the module call that you moved or removed. The `alarms` call belongs in modules/api/main.tf. If you have applied the change, undo it.",
  ]
}

check "nothing-pending" {
  title     = "Nothing is left to apply"
  condition = plan.empty
  failure   = "The plan should be empty when you finish, but it would ${describe(plan)}."

  hints = [
    "Run a plan, and read which changes it still contains.",
    "A correct fix changes no object. If the plan replaces something, the installed version of a module is not the version that was applied.",
    "Pin `module.archive` to 1.4.1, and run `init`. If the plan has only moves from another fix of yours, apply it.",
  ]
}

showcase {
  title = "The pipeline applies a new checkout"

  say { text = "Version 1.4.2 of the bucket module is published, and it would replace the bucket. The pipeline installs the newest versions that your code allows." }
  tf "get -update" {}
  tf "apply" {
    expect = length(run.actions) == 0 && attr("module.archive.random_id.bucket", "id") == was("module.archive.random_id.bucket", "id")
  }
  say { text = "The pipeline got version 1.4.1, and changed nothing. An upgrade now needs a commit, so someone will review its plan." }
}

solution "pin" {
  title = "Name the three problems, and pin the bucket module"
  notes = "Afterwards, run tflab review on the starter. It reports the same three problems, but its only error is the provider block."

  answer "wrapper" { choice = "d" }
  answer "nesting" { choice = "b" }
  answer "layout" { choice = "d" }
  answer "provider" { choice = "c" }
  answer "versions" { choice = "a" }
  say { text = "`.terraform/modules/modules.json` shows that version 1.4.1 of the bucket module is installed." }
  set "module.archive.version" { to = "\"1.4.1\"" }
  tf "init" {}
  tf "plan" { expect = run.empty }
}

solution "all-three" {
  title = "Fix all three problems"

  answer "wrapper" { choice = "d" }
  answer "nesting" { choice = "b" }
  answer "layout" { choice = "d" }
  answer "provider" { choice = "c" }
  answer "versions" { choice = "a" }
  set "module.archive.version" { to = "\"= 1.4.1\"" }
  set "module.database.version" { to = "\"2.1.0\"" }
  remove "provider.random" { in = "modules/mailer" }
  remove "module.queue" { in = "modules/worker" }
  remove "output.queue_id" { in = "modules/worker" }
  replace "modules/worker/main.tf" {
    old = "module.queue.id"
    new = "var.queue_id"
  }
  append "modules/worker/variables.tf" { content = "variable \"queue_id\" {\n  type = string\n}\n" }
  set "module.worker.queue_id" { to = "module.queue.id" }
  set "module.api.queue_id" { to = "module.queue.id" }
  append "main.tf" {
    content = <<-EOT
      module "queue" {
        source = "./modules/queue"
        name   = "sales"
      }

      moved {
        from = module.worker.module.queue
        to   = module.queue
      }
    EOT
  }
  tf "get" {}
  tf "apply" {}
}

mistake "fault-missed" {
  title = "Miss the provider block in the mailer"
  fails = "audit"

  answer "wrapper" { choice = "d" }
  answer "nesting" { choice = "b" }
  answer "layout" { choice = "d" }
  answer "provider" { choice = "d" }
  answer "versions" { choice = "a" }
  set "module.archive.version" { to = "\"1.4.1\"" }
}

mistake "sound-nesting-flattened" {
  title = "Move the API's alarms to the root"
  fails = "sound-kept"
  notes = "Nothing is destroyed, but the code is worse. The next caller of the API module gets no alarms."

  remove "module.alarms" { in = "modules/api" }
  append "modules/api/outputs.tf" { content = "output \"id\" {\n  value = random_id.service.hex\n}\n" }
  append "main.tf" {
    content = <<-EOT
      module "alarms" {
        source = "./modules/api/modules/alarms"

        service_id = module.api.id
      }

      moved {
        from = module.api.module.alarms
        to   = module.alarms
      }
    EOT
  }
  tf "get" {}
  tf "apply" {}
}

mistake "small-module-inlined" {
  title = "Treat the mailer as a thin wrapper, and copy its resources to the root module"
  fails = "sound-kept"

  remove "module.mailer" {}
  copy "starter/modules/mailer/main.tf" { to = "mailer.tf" }
  replace "mailer.tf" {
    old = "$${var.sender}"
    new = "receipts@example.test"
  }
  append "mailer.tf" {
    content = join("\n", [
      for address in ["random_id.signing_key", "local_file.identity"] : "moved {\n  from = module.mailer.${address}\n  to   = ${address}\n}\n"
    ])
  }
  tf "apply" {}
}

mistake "provider-first" {
  title = "Fix only the provider block, which tflab review calls an error"
  fails = "worst-fixed"
  notes = "That is a real problem, but it does no harm until someone deletes the call."

  answer "wrapper" { choice = "d" }
  answer "nesting" { choice = "b" }
  answer "layout" { choice = "d" }
  answer "provider" { choice = "c" }
  answer "versions" { choice = "a" }
  remove "provider.random" { in = "modules/mailer" }
  tf "apply" {}
}

mistake "narrower-range" {
  title = "Raise the range's minimum to the applied version"
  fails = "worst-fixed"

  set "module.archive.version" { to = "\"~> 1.4.1\"" }
}

mistake "oldest-pinned" {
  title = "Delete the operator, and so pin an older version"
  fails = "worst-fixed"

  set "module.archive.version" { to = "\"1.4.0\"" }
  tf "get" {}
}

mistake "database-loosened" {
  title = "Pin the bucket, and give the database a range"
  fails = "worst-fixed"

  set "module.archive.version" { to = "\"1.4.1\"" }
  set "module.database.version" { to = "\"~> 2.1\"" }
}

mistake "newest-applied" {
  title = "Pin the newest version, and apply"
  fails = "nothing-lost"

  set "module.archive.version" { to = "\"1.4.2\"" }
  tf "get" {}
  tf "apply" {}
}

mistake "upgraded" {
  title = "Install the newest versions that the code allows"
  fails = "nothing-pending"
  notes = "Nobody changed the code. The pipeline would apply this plan on its next run."

  tf "get -update" {}
  tf "plan" { expect = action(run, "module.archive.random_id.bucket") == "replace" }
}

scene "required-providers" {
  title = "The call to a child with required_providers is deleted"
  from  = "empty"

  copy "example-child" { quiet = true }
  write "versions.tf" {
    content = "terraform {}\n"
    quiet   = true
  }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  remove "module.cache" { quiet = true }
  say { text = "You delete the call to `module.cache`." }
  tf "plan" { expect = action(run, "module.cache.random_pet.node") == "delete" }
}

scene "provider-block" {
  title = "The call to a child with a provider block is deleted"
  from  = "empty"

  copy "example-child" {}
  write "versions.tf" { content = "terraform {}\n" }
  append "modules/cache/versions.tf" { content = "provider \"random\" {}\n" }
  tf "get" {}
  tf "apply" {}
  remove "module.cache" {}
  tf "plan" { error_kind = "provider-not-present" }
}

scene "fresh-checkout" {
  title = "The same code, on a laptop and in a new checkout"
  from  = "empty"

  copy "example-registry" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  set "module.certificate.version" {
    to    = "\">= 3.0\""
    quiet = true
  }
  tf "plan" {
    quiet  = true
    expect = run.empty && modules["module.certificate"].installed == "3.0.0"
  }
  tf "get -update" { quiet = true }
  say { text = "The pipeline checks out the same commit, and runs `init`." }
  tf "plan" { expect = action(run, "module.certificate.random_id.certificate") == "replace" }
}

question "required-providers" {
  prompt = "What will the plan do?"
  scene  = "required-providers"

  choice "a" {
    text  = "Fail with \"Provider configuration not present\""
    right = failed_as(run, "provider-not-present")
    why   = "`required_providers` only says which provider the module needs. It configures nothing."
  }
  choice "b" {
    text  = "Destroy the module's resource"
    right = action(run, "module.cache.random_pet.node") == "delete"
    why   = "The module uses the root's provider configuration, which still exists."
  }
}

question "fresh-checkout" {
  prompt = "What will the pipeline's plan do?"
  scene  = "fresh-checkout"

  choice "a" {
    text  = "Replace the certificate"
    right = action(run, "module.certificate.random_id.certificate") == "replace"
    why   = "A new checkout installs the newest version that the call allows."
  }
  choice "b" {
    text  = "Nothing, because the lock file records 3.0.0"
    right = run.empty
    why   = "The lock file records the versions of providers, and not of modules."
  }
  choice "c" {
    text  = "Fail, because the state was written by another version"
    right = !run.ok
    why   = "The state does not record the version of a module."
  }
}

question "wrapper" {
  prompt = "Which module is a thin wrapper?"

  choice "a" {
    text = "modules/api/modules/alarms"
    why  = "It has one resource block, but it decides which alarms exist and what their limits are."
  }
  choice "b" {
    text = "modules/queue"
    why  = "It is small, but it combines a queue and its retry policy."
  }
  choice "c" {
    text = "modules/mailer"
    why  = "It combines two resources: a sender's identity and its signing key."
  }
  choice "d" {
    text  = "None of them"
    right = true
    why   = "Each module combines several resources, or adds logic of its own."
  }
}

question "nesting" {
  prompt = "Which nested module should move to the root module?"

  choice "a" {
    text = "The alarms, in the API"
    why  = "Only the API uses the alarms, and they should be destroyed with it."
  }
  choice "b" {
    text  = "The queue, in the worker"
    right = true
    why   = "The API needs the queue too, and gets it through the worker. Deleting the worker would destroy the queue."
  }
  choice "c" {
    text = "Both of them"
    why  = "One of them is used only by its parent. Look at who uses the outputs of each."
  }
  choice "d" {
    text = "Neither of them"
    why  = "One of them is also used outside its parent. Follow the outputs that the root module uses."
  }
}

question "layout" {
  prompt = "Which module has a poor layout?"

  choice "a" {
    text = "modules/api"
    why  = "An extra file such as dns.tf is fine. The inputs and outputs are in their usual files."
  }
  choice "b" {
    text = "modules/mailer"
    why  = "An outputs.tf with no outputs is standard. It tells the reader that there are none."
  }
  choice "c" {
    text = "modules/worker"
    why  = "It has no example, but only this repository calls it, and the root module shows how to call it."
  }
  choice "d" {
    text  = "None of them"
    right = true
    why   = "Each module has a README, the three standard files, and a description for every input and output."
  }
}

question "provider" {
  prompt = "Which folder has a provider block that should not be there?"

  choice "a" {
    text = "modules/api/examples/basic"
    why  = "An example is a separate root module, so it is allowed to configure providers."
  }
  choice "b" {
    text = "modules/queue"
    why  = "It has only `required_providers`, which every module should have."
  }
  choice "c" {
    text  = "modules/mailer"
    right = true
    why   = "The block is at the end of versions.tf. If someone deletes the call to the mailer, the plan fails."
  }
  choice "d" {
    text = "None of them"
    why  = "One child module has such a block. It is not in main.tf, so search the other files too."
  }
}

question "versions" {
  prompt = "Which version constraint lets a new checkout install different code?"

  choice "a" {
    text  = "The one on module.archive"
    right = true
    why   = "`~> 1.4.0` allows any 1.4.x, and the lock file does not cover modules."
  }
  choice "b" {
    text = "The one on module.database"
    why  = "`2.1` has no operator, so it means exactly 2.1.0."
  }
  choice "c" {
    text = "The ones on the providers"
    why  = "They are ranges, but the lock file keeps each provider at one version."
  }
  choice "d" {
    text = "None of them"
    why  = "One module call allows more than one version. Read every file of the root module."
  }
}

demo {
  say {
    text  = "Our team has taken over a ticket shop's repository. Nobody has told us which problems it has."
    notes = "Give the audience five minutes to read the files, and collect their findings before you continue."
  }
  ask "required-providers" {}
  ask "fresh-checkout" {}
  say {
    text  = "The ticket shop's plan is empty too. This is what its pipeline would get from a new checkout."
    notes = "Ask which of the audience's findings could do harm tonight, with no commit."
  }
  play "mistake.upgraded" {}
  rewind {}
  say {
    text  = "The API calls a module for its alarms. That looks like a problem, so someone moves the call to the root module."
    notes = "Ask who else uses the alarms. Then ask the same about the worker's queue."
  }
  play "mistake.sound-nesting-flattened" {}
  rewind {}
  play "solution.pin" {}
}
