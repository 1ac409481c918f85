grading = 2
minutes = 7

task = <<-EOT
  Nobody has changed this code, but the plan would replace the invoices bucket.
  Keep the bucket's name and tags the same, in this checkout and in every future
  one, even after new releases of the module. `module.naming` must still come
  from the registry, and its `module` block must state one exact version. End
  with an empty plan.
EOT

takeaway = <<-EOT
  The lock file records provider versions, but not module versions. Pin each
  registry module to the exact version that was applied, and give providers a
  range. Upgrade a module in a separate pull request. With a range, CI installs
  each new release as soon as it is published, and may apply it to production.
EOT

on_cloud = {
  "local_file.bucket" = "On a real cloud, this would be a bucket and all of its data. A bucket with a new name starts empty."
  "module.naming"     = "On a real cloud, this would be part of the bucket's name, and a new name means a new, empty bucket."
}

hints = [
  "Does the constraint still allow the version that is installed?",
  "An edit to `version` takes effect only when modules are installed again.",
  "Run `init`. If it finds no such version, choose from 1.2.0, 1.2.1, 1.3.0 and 2.0.0.",
]

# Every version is published from the start, so the first apply needs a pin.
setup {
  copy "starter" {}
  replace "main.tf" {
    old = "~> 1.2"
    new = "1.2.0"
  }
  tf "get" {}
  tf "apply" {}
  copy "starter" {}
  tf "get -update" {}
}

include "modules-naming" {}

probe "fresh-checkout" {
  title = "CI installs the modules again, and plans"
  tf "get -update" {}
  tf "plan" {}
}

unchanged "name-kept" {
  title       = "The bucket keeps its name and tags"
  allow_moves = true

  hints = [
    "An apply or a state command changed the bucket or its name.",
    "The end of the name is random. Pinning the version prevents a change, but can't reverse one that was applied.",
    "Undo until this check passes. This lab needs no apply at all.",
  ]
}

check "fresh-checkout" {
  title     = "A new checkout changes nothing"
  condition = probe.fresh-checkout.empty && plan.empty
  failure   = "After `init` in a new checkout, the plan should be empty, but it would ${describe(probe.fresh-checkout)}."

  diagnosis {
    when    = probe.fresh-checkout.empty
    message = "A new checkout would change nothing. But with the version that is installed here, the plan would ${describe(plan)}. Try `init -upgrade`."
  }

  hints = [
    "Which version does `init` install now, and which version created the bucket?",
    "Every release that is newer than the applied version changes something. Compare the plan with .terraform/modules/naming/CHANGELOG.md.",
    "In the `module` block, set `version` to the one that was applied, 1.2.0. Then run `init`.",
  ]
}

check "pinned" {
  title     = "The module is pinned to one version"
  condition = local.from_registry && length(local.exact_versions) > 0
  failure   = "The `module` block should state one exact version, but \"${local.constraint}\" is a range. Even with a narrow range, a reader has to calculate which versions it allows."

  diagnosis {
    when    = !local.from_registry
    message = "The root module should still call module.naming from registry.tflab.test, but it doesn't."
  }
  diagnosis {
    when    = local.constraint == ""
    message = "The `module` block should have a `version` that is a plain string in quotes. It has no `version`, or it uses an expression."
  }

  hints = [
    "Could your constraint allow a version that the platform team publishes later?",
    "The lock file doesn't record modules. Only an exact constraint keeps a module's version the same.",
    "Write `version = \"1.2.0\"`, with no `~>`, `<` or `>`.",
  ]
}

showcase {
  title       = "Plan a new checkout, with your pin and without it"
  unprotected = true

  say { text = "CI checks out your code, fetches the newest modules that it allows, and plans." }
  tf "get -update" {}
  tf "plan" { expect = run.empty }
  say { text = "Nothing changes. For comparison, here is the same run with the old constraint." }
  set "module.naming.version" { to = "\"~> 1.2\"" }
  tf "get -update" {}
  tf "plan" { expect = action(run, "local_file.bucket") == "replace" }
  say { text = "That plan would replace the bucket. Your pin prevents that." }
}

solution "pin" {
  title = "Pin the version that was applied"
  notes = "init installs 1.2.0 again. There is nothing to apply."

  set "module.naming.version" { to = "\"1.2.0\"" }
  tf "init" { expect = modules["module.naming"].installed == "1.2.0" }
  tf "plan" { expect = run.empty }
}

solution "equals" {
  title = "Write the same pin in another way"

  set "module.naming.version" { to = "\"= 1.2\"" }
  tf "init -upgrade" {}
}

mistake "applied" {
  title = "Apply with 1.3.0, and then pin 1.2.0"
  notes = "Pinning after the apply doesn't help, because the old name is gone."
  fails = "name-kept"

  tf "apply" {}
  set "module.naming.version" { to = "\"1.2.0\"" }
  tf "init" {}
  tf "apply" {}
}

mistake "patch-applied" {
  title = "Apply 1.2.1, which keeps the name, and then pin 1.2.0"
  fails = "name-kept"

  set "module.naming.version" { to = "\"1.2.1\"" }
  tf "get" {}
  tf "apply" {}
  set "module.naming.version" { to = "\"1.2.0\"" }
  tf "get" {}
  tf "apply" {}
}

mistake "patch-range" {
  title = "Allow patch releases, in a checkout that has 1.2.0"
  fails = "fresh-checkout"

  set "module.naming.version" { to = "\"1.2.0\"" }
  tf "get" {}
  set "module.naming.version" { to = "\"~> 1.2.0\"" }
  tf "plan" { expect = run.empty }
}

mistake "upper-bound" {
  title = "Use a range that gives 1.2.0 today"
  fails = "pinned"

  set "module.naming.version" { to = "\"< 1.2.1\"" }
  tf "get" {}
}

mistake "computed" {
  title = "The version comes from a local value"
  when  = since(engine.tofu ? "1.8" : "1.15")
  fails = "pinned"

  write "locals.tf" { content = "locals {\n  naming = \"1.2.0\"\n}\n" }
  set "module.naming.version" { to = "local.naming" }
  tf "init" { expect = modules["module.naming"].installed == "1.2.0" }
}

mistake "pinned-newest" {
  title = "Pin the version that is installed"
  fails = "fresh-checkout"

  set "module.naming.version" { to = "\"1.3.0\"" }
}

scene "surprise" {
  title = "A new checkout of unchanged code"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  set "module.queue_name.version" {
    to    = "\">= 1.3\""
    quiet = true
  }
  delete ".terraform/modules" { quiet = true }
  tf "init" {
    quiet  = true
    expect = modules["module.queue_name"].installed == "2.0.0"
  }
  tf "plan" { expect = action(run, "local_file.queue") == "replace" }
}

scene "lock-file" {
  title = "CI uses the colleague's lock file"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  set "module.queue_name.version" {
    to    = "\">= 1.3\""
    quiet = true
  }
  tf "init" {
    quiet = true
    expect = (
      modules["module.queue_name"].installed == "1.3.0" &&
      !strcontains(disk[".terraform.lock.hcl"], "naming")
    )
  }
  tf "plan" {
    quiet  = true
    expect = run.empty
  }
  delete ".terraform/modules" { quiet = true }
  tf "init" { expect = modules["module.queue_name"].installed == "2.0.0" }
  tf "plan" { expect = action(run, "local_file.queue") == "replace" }
}

scene "constraints" {
  title = "What each constraint installs"

  set "module.naming.version" { to = "\"1.2.0\"" }
  tf "get -update" { expect = modules["module.naming"].installed == "1.2.0" }

  set "module.naming.version" { to = "\"~> 1.2.0\"" }
  tf "init -upgrade" { expect = modules["module.naming"].installed == "1.2.1" }

  set "module.naming.version" { to = "\"= 1.2.0\"" }
  tf "get -update" { expect = modules["module.naming"].installed == "1.2.0" }

  set "module.naming.version" { to = "\"~> 1.2\"" }
  tf "get -update" { expect = modules["module.naming"].installed == "1.3.0" }

  set "module.naming.version" { to = "\"v1.2.0\"" }
  tf "get -update" { expect = modules["module.naming"].installed == "1.2.0" }

  set "module.naming.version" { to = "\">= 1.2\"" }
  tf "get -update" { expect = modules["module.naming"].installed == "2.0.0" }

  set "module.naming.version" { to = "\"1.2\"" }
  tf "get -update" { expect = modules["module.naming"].installed == "1.2.0" }

  set "module.naming.version" { to = "\"~> 1\"" }
  tf "get -update" { expect = modules["module.naming"].installed == "2.0.0" }

  remove "module.naming.version" {}
  delete ".terraform/modules" {}
  tf "get" { expect = modules["module.naming"].installed == "2.0.0" }
}

scene "patches" {
  title = "The constraint allows only patch releases"
  from  = "empty"

  copy "example" { quiet = true }
  set "module.queue_name.version" {
    to    = "\"1.2.0\""
    quiet = true
  }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  set "module.queue_name.version" {
    to    = "\"~> 1.2.0\""
    quiet = true
  }
  delete ".terraform/modules" { quiet = true }
  tf "init" { expect = modules["module.queue_name"].installed == "1.2.1" }
  tf "plan" { expect = same(keys(run.actions), ["local_file.queue"]) }
}

scene "changed" {
  title = "A new constraint is planned without init"
  from  = "empty"

  copy "example" { quiet = true }
  set "module.queue_name.version" {
    to    = "\">= 1.3\""
    quiet = true
  }
  tf "get" { quiet = true }
  set "module.queue_name.version" { to = "\"1.3.0\"" }
  tf "plan" { error_kind = "module-version-changed" }
}

scene "pinned" {
  title = "The version that was applied gives an empty plan"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  set "module.queue_name.version" {
    to    = "\">= 1.3\""
    quiet = true
  }
  tf "get -update" { expect = modules["module.queue_name"].installed == "2.0.0" }
  set "module.queue_name.version" { to = "\"1.3.0\"" }
  tf "init" { expect = exists(".terraform/modules/queue_name/CHANGELOG.md") }
  tf "plan" { expect = run.empty && !strcontains(disk["terraform.tfstate"], "1.3.0") }
}

scene "not-a-registry" {
  title = "A version on a source that isn't a registry"

  set "module.naming.source" { to = "\"./modules/naming\"" }
  tf "get" { error_kind = "version-without-registry" }
  set "module.naming.source" { to = "\"git::file:///naming.git\"" }
  tf "get" { error_kind = "version-without-registry" }
}

scene "literal-only" {
  title = "An older Terraform takes no expression as a version"
  when  = engine.terraform && !since("1.15")

  write "locals.tf" { content = "locals {\n  naming = \"1.2.0\"\n}\n" }
  set "module.naming.version" { to = "local.naming" }
  tf "get" { error_kind = "not-literal" }
}

scene "no-overlap" {
  title = "No provider version meets the constraints of both the root module and the child"

  replace "versions.tf" {
    old = "~> 3.6"
    new = "< 3.6"
  }
  tf "init -upgrade" { error_kind = "no-provider-version" }
}

question "lock-file" {
  prompt = "What will CI's plan do?"
  scene  = "lock-file"

  choice "a" {
    text  = "Nothing, because the lock file keeps the module at 1.3.0"
    right = run.empty
    why   = "The lock file has no entry for any module."
  }
  choice "b" {
    text  = "Replace the queue, as your plan does"
    right = action(run, "local_file.queue") == "replace"
    why   = "When no version is installed, `init` installs the newest one that the constraint allows."
  }
  choice "c" {
    text  = "Fail, because state was written with another version"
    right = !run.ok
    why   = "State doesn't record which version of a module was applied."
  }
}

question "patches" {
  prompt = "What will their plan do?"
  scene  = "patches"

  choice "a" {
    text  = "Keep the name, but still change the queue"
    right = same(keys(run.actions), ["local_file.queue"])
    why   = "`init` installed 1.2.1, which renames a tag. The queue uses the module's tags, so it changes."
  }
  choice "b" {
    text  = "Nothing, because a patch release can't change a plan"
    right = run.empty
    why   = "A patch release can change anything. `init` installed 1.2.1, which renames a tag."
  }
  choice "c" {
    text  = "Fail, because the newest release is not allowed"
    right = !run.ok
    why   = "`init` ignores releases that the constraint doesn't allow, and installs the newest of the others."
  }
}

demo {
  say {
    text  = "First, a small example. A queue gets its name from a registry module, with `version = \">= 1.3\"`. It was applied with 1.3.0. This is a new checkout of the same code."
    notes = "Ask who commits the lock file, and what they think it records."
  }
  play "scene.surprise" {}
  ask "lock-file" {}
  ask "patches" {}
  say { text = "Now the task. The invoices bucket gets its name from the same module, with `version = \"~> 1.2\"`. The plan would replace the bucket." }
  play "mistake.applied" {}
  rewind {}
  play "solution.pin" {}
  say {
    text  = "Pin each module to one version. Give providers a range, and commit the lock file."
    notes = "Someone may say that pinned modules never get upgraded. An update bot opens a pull request for each release."
  }
}
