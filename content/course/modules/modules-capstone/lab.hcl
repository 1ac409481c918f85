minutes = 20

task = <<-EOT
  Fix all five, and apply. Only legacy's objects may be lost or changed.
  - Pin `module.naming` to 1.2.0, the version that was applied, in its call.
  - Leave no provider block in a child, and really destroy `module.legacy`.
  - Inline `module.id` as `random_id.service`, with the same keys.
  - Lift the network to `module.network`. Refer to ids; don't paste them.
  - Lay out `modules/site`, with the same interface: README.md, main.tf,
    variables.tf, outputs.tf, descriptions, and a no-input `examples/basic`.
EOT

takeaway = <<-EOT
  Get to an empty plan first, change one kind of thing at a time, and delete
  last. On a real repository each step is a pull request, applied everywhere
  before the next. `tflab review` lists the same five faults in your own code.
EOT

hints = [
  "Read the error: is it about installing a module, or about a provider?",
  "A new call or version needs `init`. A module whose provider is in state needs its call until an apply has replaced that provider.",
  "Run `init`. For \"Provider configuration not present\", put the `legacy` call back, delete the child's `provider` block, and apply before you delete the call again.",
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

locals {
  ids = [for r in values(state.resources) : r.id]
  lost = [
    for address, r in baseline.state.resources : address
    if strcontains(address, "random_id.") && !startswith(address, "module.legacy.") && !contains(local.ids, r.id)
  ]
  damaged = [for path in keys(baseline.disk) : path if startswith(path, "out/") && path != "out/legacy.txt" && !intact(path)]
  doomed = [
    for address, a in plan.actions : address
    if contains(["delete", "replace", "forget"], a) && !startswith(address, "module.legacy.")
  ]
  unmanaged = [
    for address, r in baseline.state.resources : address
    if !startswith(address, "module.legacy.") && !contains(local.ids, r.id)
  ]

  configured = [for path, m in modules : path if path != "root" && length(m.providers) > 0]
  recorded   = [for p in state.providers : p if startswith(p, "module.")]
  networks   = [for path, m in modules : path if contains(m.resources, "random_id.network")]

  # The evidence gives no file for a resource, so count the blocks in main.tf.
  in_main = length(regexall("(?m)^[^#/\\n]*\\bresource[\\s\"]", try(disk["modules/site/main.tf"], "")))
  site    = try(modules["module.site"], { variables = {}, outputs = {}, resources = [] })
  site_faults = concat(
    [for name, v in local.site.variables : "variable ${name} is not in variables.tf" if !endswith("/${v.file}", "/variables.tf")],
    [for name, o in local.site.outputs : "output ${name} is not in outputs.tf" if !endswith("/${o.file}", "/outputs.tf")],
    [for file in ["main.tf"] : "not every resource is in ${file}" if local.in_main < length(local.site.resources)],
    [for name, v in local.site.variables : "variable ${name} has no description" if trimspace(v.description) == ""],
    [for name, o in local.site.outputs : "output ${name} has no description" if trimspace(o.description) == ""],
    [for file in ["README.md"] : "${file} is missing, or has next to nothing besides headings and links" if !local.explained],
    [for target in local.dead_links : "the README's link to ${target} leads nowhere"],
  )

  readmes = [for path, text in disk : text if can(regex("^modules/site/(?i:readme(\\.md)?)$", path))]
  readme  = join("\n", local.readmes)
  # Headings, links and words that only point to the example match first, so only other letters are captured.
  tokens = regexall(join("|", [
    "(?m:^ *#.*|^.+\\n[=-]{2,}\\s*$|^ *\\[.+\\]:.*)",
    "\\[[^\\]]*\\][(\\[][^)\\]]*[)\\]]|<a .*?</a>|<h\\d.*?</h\\d>",
    "[\\w.:/\\\\-]*examples[/\\\\][\\w./\\\\-]*|(?i:\\b(?:see|examples?)\\b)",
    "(\\pL)",
  ]), local.readme)
  explained = length([for token in local.tokens : token if token[0] != null]) >= 10

  # Each relative link to an example, with its path from the README's folder.
  links = {
    for target in distinct(flatten(regexall("(?m)(?:\\]\\(|^ *\\[.+\\]:|href=)\\s*[<\"']?([^\\s)>\"'#]+)", local.readme))) :
    target => regex("^(?:\\./)?(?:\\.\\./site/|(?:\\.\\./\\.\\.)?/modules/site/)?(.*?)/?$", target)[0]
    if strcontains(lower(target), "example") && !strcontains(target, ":")
  }
  dead_links = [
    for target, to in local.links : target
    if !anytrue([for path in concat(keys(disk), ["modules/site/examples/basic"]) : startswith("${path}/", "modules/site/${to}/")])
  ]

  # One module deep: an example that calls the root would reach the marker too.
  called = anytrue([
    for step in probe.example.order : can(regex("^create module\\.[^.\\[]+(\\[[^\\]]*\\])?\\.terraform_data\\.marker$", step))
  ])

  # What the probe's callers get. A URL that is unknown is absent from the plan, which other checks fail.
  calls    = probe.callers.steps.calls
  defaults = jsondecode(local.calls.changes["module.probe_defaults.terraform_data.probe_inputs"].after.input)
  given    = jsondecode(local.calls.changes["module.probe_given.terraform_data.probe_inputs"].after.input)
  url      = "https://${was("module.site.random_id.host", "hex")}.example.test"
  declared = concat(
    [for name in keys(local.site.variables) : "variable ${name}"],
    [for name in keys(local.site.outputs) : "output ${name}"],
  )
  promised = ["variable name", "variable public", "output url"]
  renamed = concat(
    [for it in local.promised : "${it} is gone" if !contains(local.declared, it)],
    [for it in local.declared : "${it} is new" if !contains(local.promised, it)],
  )
  altered = try([
    for fault, found in {
      "variable name has lost its type"     = local.defaults.name != "7"
      "variable name is no longer required" = !failed_with(probe.callers, "Missing required argument")
      "variable public has another default" = try(tostring(local.defaults.public), "") != "false"
      "variable public has lost its type"   = local.given.public != true
      "output url has another value"        = try(local.calls.changes["terraform_data.probe_url"].after.input, local.url) != local.url
    } : fault if found
  ], ["a call that used to work would ${describe(probe.callers)}"])
  interface_faults = concat(local.renamed, local.altered)

  # With no destroy, OpenTofu forgets.
  forgets = [
    for from, destroy in modules.root.removed_destroy : from
    if strcontains(from, "legacy") && (destroy == null ? engine.tofu : !destroy)
  ]
}

probe "new-network" {
  title = "The network is replaced"
  tf "plan -replace=module.network.random_id.network" {}
}

probe "new-id" {
  title = "The api id is replaced"
  tf "plan" { args = ["-replace=random_id.service[\"api\"]"] }
}

# A typed variable converts what it is given: 7 to "7", and "true" to true.
probe "callers" {
  title = "Other teams call the module"

  write "modules/site/probe_inputs.tf" {
    content = <<-EOT
      resource "terraform_data" "probe_inputs" {
        input = jsonencode({ name = var.name, public = var.public })
      }
    EOT
  }
  write "probe_callers.tf" {
    content = <<-EOT
      module "probe_defaults" {
        source = "./modules/site"
        name   = 7
      }

      module "probe_given" {
        source = "./modules/site"
        name   = "given"
        public = "true"
      }

      resource "terraform_data" "probe_url" {
        input = module.site.url
      }
    EOT
  }
  tf "get" {}
  tf "plan" {
    as     = "calls"
    values = true
  }
  remove "module.probe_defaults.name" {}
  tf "plan" {}
}

# The marker shows up in the example's apply only if it calls this very module.
probe "example" {
  title = "A newcomer applies the example"
  from  = "empty"

  write "modules/site/probe_marker.tf" { content = "resource \"terraform_data\" \"marker\" {}\n" }
  tf "init" { dir = "modules/site/examples/basic" }
  tf "apply" { dir = "modules/site/examples/basic" }
}

check "nothing-lost" {
  title     = "Everything but legacy survives"
  condition = length(local.unmanaged) == 0 && length(local.damaged) == 0
  failure   = "${concat(local.damaged, local.unmanaged)[0]} has changed, or is no longer managed. Undo, until this passes."

  diagnosis {
    when    = length(local.lost) > 0
    message = "${local.lost[0]} is gone from state, and no edit can make the same id again. Undo, until this passes."
  }

  hints = [
    "Something was applied that did more than you meant.",
    "The ids are random: once one is destroyed, the same code makes a different one.",
    "Undo until this check passes. Then apply only plans that destroy nothing outside module.legacy.",
  ]
}

check "pinned" {
  title = "module.naming is pinned to 1.2.0"
  condition = (
    startswith(modules["module.naming"].source, "registry.tflab.test/") &&
    anytrue([for part in split(",", modules["module.naming"].version) : can(regex("^\\s*=?\\s*v?1\\.2(\\.0)?\\s*$", part))])
  )
  failure = "The registry call should ask for exactly 1.2.0, and asks for \"${try(modules["module.naming"].version, "")}\". Any other version changes the bucket."

  diagnosis {
    when    = startswith(modules["module.naming"].source, "registry.tflab.test/") && modules["module.naming"].version == ""
    message = "The call should have its version written out, in quotes, and has none or computes it. Not every engine takes an expression there."
  }

  hints = [
    "Why is the plan not empty, before you have changed anything?",
    "A range lets a fresh `init` take a newer release. The lock file doesn't cover modules.",
    "Write `version = \"1.2.0\"` in the call, and run `init`.",
  ]
}

check "safe-plan" {
  title     = "The plan destroys nothing but legacy"
  condition = length(local.doomed) == 0
  failure   = "Don't apply: the plan would ${action(plan, local.doomed[0])} ${local.doomed[0]}. Look for the version or the value that differs from before."

  diagnosis {
    when    = anytrue([for address in local.doomed : action(plan, address) == "delete"])
    message = "Don't apply: the plan would delete ${[for address in local.doomed : address if action(plan, address) == "delete"][0]}. Nothing links that address to a new one."
  }

  hints = [
    "Which was your last edit? The plan before it was the one to trust.",
    "Each address that changes needs a `moved` block: one for a whole module, and one for each key of a module that is inlined.",
    "Move `module.cluster.module.network` to `module.network`, and `module.id[\"api\"].random_id.this` to `random_id.service[\"api\"]`; the same for `web`.",
  ]
}

check "providers" {
  title     = "Only the root configures providers"
  condition = length(local.configured) == 0 && length(local.recorded) == 0
  failure   = "State still ties objects to a provider inside ${split(".provider", local.recorded[0])[0]}. An edit alone doesn't change that, even when the plan is empty."

  diagnosis {
    when    = length(local.configured) > 0
    message = "Only the root should have provider blocks. Look in ${join(" and ", local.configured)}."
  }

  hints = [
    "Two children set the trap. Both calls must be there while you disarm it.",
    "A child with no `provider` block inherits the root's, and state learns of it on the next apply.",
    "Delete the `provider` blocks in modules/legacy and modules/site. Apply, though the plan has no changes.",
  ]
}

check "inlined" {
  title = "The ids are at random_id.service"
  condition = action(probe.new-id, "local_file.inventory") == "replace" && alltrue([
    for key in ["api", "web"] :
    survived("module.id[\"${key}\"].random_id.this", "random_id.service[\"${key}\"]")
  ])
  failure = "Each id should be under its own key of random_id.service, with local_file.inventory following it. Look for a swapped key or a pasted id."

  diagnosis {
    when    = !contains(modules.root.resources, "random_id.service")
    message = "The root should declare random_id.service, and has no such resource. See what module.id wraps."
  }
  diagnosis {
    when    = managed("module.id")
    message = "State still has the ids under module.id. Once the plan shows the move, apply it."
  }

  hints = [
    "Compare the call to `id` with the resource in modules/id/main.tf.",
    "The resource takes over the call's `for_each` and arguments, and each key needs its own `moved` block.",
    "Declare `random_id.service`, loop over it in the inventory, and move each `module.id[KEY].random_id.this` to `random_id.service[KEY]`. Apply.",
  ]
}

check "flattened" {
  title = "The network is at module.network"
  condition = (
    same(local.networks, ["module.network"]) &&
    survived("module.cluster.module.network.random_id.network", "module.network.random_id.network") &&
    action(probe.new-network, "module.cluster.random_id.cluster") == "replace" &&
    action(probe.new-network, "local_file.inventory") == "replace"
  )
  failure = "If module.network got a new id, module.cluster and local_file.inventory should both follow, and one would not. Look for a pasted id."

  diagnosis {
    when    = !same(local.networks, ["module.network"])
    message = "The only network should be module.network. The code has ${length(local.networks) == 0 ? "none" : join(" and ", local.networks)}."
  }
  diagnosis {
    when    = !survived("module.cluster.module.network.random_id.network", "module.network.random_id.network")
    message = "State doesn't have the existing network at module.network. Once the plan shows the move, apply it."
  }

  hints = [
    "Who needs the network, besides the cluster?",
    "The root calls the network, and passes its id to both. One `moved` block takes the whole module.",
    "Move the call to main.tf with the same `cidr`, and give the cluster a `network_id` variable. Add a `moved` block from `module.cluster.module.network` to `module.network`. Then `init` and `apply`.",
  ]
}

check "layout" {
  title     = "modules/site has the standard layout"
  condition = length(local.site_faults) == 0
  failure   = "In modules/site, ${local.site_faults[0]}${length(local.site_faults) > 1 ? " (the first of ${length(local.site_faults)} faults)" : ""}."

  diagnosis {
    when    = !contains(keys(modules), "module.site")
    message = "The root should still call module.site, and it doesn't."
  }

  hints = [
    "What does a stranger expect to find in a module's folder?",
    "A README, a file for each kind of block, and a description on each variable and output.",
    "Split all.tf into main.tf, variables.tf and outputs.tf. Describe `name`, `public` and `url`, and write README.md.",
  ]
}

check "interface" {
  title     = "Its interface is unchanged"
  condition = failed_with(probe.callers, "Missing required argument") && length(local.interface_faults) == 0
  failure   = "Callers rely on the inputs and outputs of modules/site as they were, but ${local.interface_faults[0]}."

  diagnosis {
    when    = !contains(keys(modules), "module.site")
    message = "The root should still call module.site, and it doesn't."
  }

  hints = [
    "Your root is only one caller. Would another team's call still do what it did?",
    "Names, types, defaults and output values are all part of the interface. A description is not.",
    "Keep `name` a `string` with no default, and `public` a `bool` that defaults to `false`. The one output, `url`, is `https://`, the host's `hex`, and `.example.test`.",
  ]
}

# Apart from the layout, which can then be graded on every save.
check "example" {
  title     = "Its example applies as it is"
  condition = probe.example.ok && local.called
  failure   = "The example applies, but it doesn't call modules/site itself. Look at its module block's source."

  diagnosis {
    when    = !anytrue([for path in keys(disk) : can(regex("^modules/site/examples/basic/[^/]+\\.tf(\\.json)?$", path))])
    message = "There is no .tf file in modules/site/examples/basic yet."
  }
  diagnosis {
    when    = !probe.example.ok
    message = "Applied in its own folder with no input, the example would ${describe(probe.example)}."
  }

  hints = [
    "What is the least that a caller of modules/site must write?",
    "An example is a small root that calls the module by a relative path, and gives each required input a value.",
    "In modules/site/examples/basic/main.tf, write a `module` block with `source = \"../..\"` and a `name`.",
  ]
}

check "legacy-destroyed" {
  title = "Legacy is destroyed, and all is applied"
  condition = (
    plan.empty && !managed("module.legacy") && !exists("out/legacy.txt") &&
    !contains(local.ids, was("module.legacy.random_id.instance", "id")) && length(local.forgets) == 0
  )
  failure = "Legacy's objects should be gone from state and disk, and some are still there. The engine has yet to destroy them."

  diagnosis {
    when    = exists("out/legacy.txt") && !anytrue([for r in values(state.resources) : try(r.filename, "") == "out/legacy.txt"])
    message = "The server was forgotten, not destroyed: out/legacy.txt is still there. Undo until it is back in state, where the engine can destroy it."
  }
  diagnosis {
    when    = length(local.forgets) > 0
    message = "Your code forgets ${local.forgets[0]}, where it should destroy it.${managed("module.legacy") ? "" : " Undo until legacy is back in state."}"
  }
  diagnosis {
    when    = !managed("module.legacy") && !plan.empty
    message = "Legacy is gone, but the plan would still ${describe(plan)}."
  }

  hints = [
    "Deleting comes last. Does state still need anything from inside the module?",
    "Once an apply has recorded the root's provider, deleting the call is an ordinary destroy.",
    "When the check on providers passes, delete the `module \"legacy\"` call and apply.",
  ]
}

solution "step-by-step" {
  title = "Pin, free the providers, move, lay out, delete"
  notes = "Before each plan, have the room say what it should show."

  say { text = "First, a quiet plan." }
  set "module.naming.version" { to = "\"1.2.0\"" }
  tf "init" {}
  tf "plan" { expect = run.empty }

  say { text = "Hand the providers to the root, and apply so that state knows." }
  copy "root-providers" {}
  remove "provider.local" { in = "modules/legacy" }
  remove "provider.random" { in = "modules/site" }
  tf "apply" { expect = length(run.order) == 0 }

  say { text = "Inline the wrapper, and lift the network: only moves." }
  copy "refactored" {}
  copy "moves" {}
  delete "modules/id" {}
  tf "init" {}
  tf "plan" { expect = same(distinct(values(run.actions)), ["move"]) }
  tf "apply" {}

  say { text = "Lay out the site." }
  delete "modules/site/all.tf" {}
  copy "site" { to = "modules/site" }
  tf "plan" { expect = run.empty }

  say { text = "Last, the one step that destroys." }
  remove "module.legacy" {}
  delete "modules/legacy" {}
  tf "apply" { expect = length(run.order) == 2 }
}

solution "target-first" {
  title = "Destroy legacy by target, then all the rest at once"

  tf "destroy -target=module.legacy" {}
  copy "refactored" {}
  copy "moves" {}
  remove "module.legacy" {}
  delete "modules/site/all.tf" {}
  copy "site" { to = "modules/site" }
  tf "get" {}
  tf "apply" {}
}

mistake "one-apply" {
  title = "All the edits in one apply"
  notes = "Every edit is right. Only the order is wrong."
  fails = "plans"

  copy "refactored" {}
  copy "moves" {}
  remove "module.legacy" {}
  remove "provider.local" { in = "modules/legacy" }
  delete "modules/site/all.tf" {}
  copy "site" { to = "modules/site" }
  tf "get" {}
  tf "apply" { error = "Provider configuration not present" }
}

mistake "moved-forgotten" {
  title = "One moved block forgotten"
  notes = "Three moves scroll past, and the one destroy is easy to miss."
  fails = "nothing-lost"

  copy "refactored" {}
  copy "moves" {}
  replace "moved.tf" {
    old = "moved {\n  from = module.id[\"web\"].random_id.this\n  to   = random_id.service[\"web\"]\n}\n"
    new = ""
  }
  tf "get" {}
  tf "apply" {}
}

mistake "range-kept" {
  title = "The range kept, on a checkout that has 1.2.0"
  fails = "pinned"

  copy "refactored" {}
  copy "moves" {}
  tf "get" {}
  set "module.naming.version" { to = "\"~> 1.2\"" }
  tf "apply" {}
}

mistake "computed" {
  title = "A version that the call doesn't show"
  when  = since(engine.tofu ? "1.8" : "1.15")
  fails = "pinned"

  write "locals.tf" { content = "locals {\n  naming = \"1.2.0\"\n}\n" }
  set "module.naming.version" { to = "local.naming" }
  tf "init" { expect = modules["module.naming"].installed == "1.2.0" }
}

mistake "name-optional" {
  title = "A default for name, so that the example needs none"
  fails = "interface"

  set "variable.name.default" {
    in = "modules/site"
    to = "\"docs\""
  }
}

mistake "default-flipped" {
  title = "Public by default, with the root opting out"
  fails = "interface"

  set "variable.public.default" {
    in = "modules/site"
    to = "true"
  }
  set "module.site.public" { to = "false" }
}

mistake "link-only" {
  title = "A README that is a heading and a link"
  fails = "layout"

  delete "modules/site/all.tf" {}
  copy "site" { to = "modules/site" }
  write "modules/site/provider.tf" { content = "provider \"random\" {}\n" }
  write "modules/site/README.md" { content = "# The site module\n\nSee [the basic example](examples/basic).\n" }
}

mistake "calls-the-root" {
  title = "An example that calls the root"
  fails = "example"

  write "modules/site/examples/basic/main.tf" { content = "module \"site\" {\n  source = \"../../../..\"\n}\n" }
}

mistake "by-hand" {
  title = "Forget legacy, and delete its file by hand"
  fails = "legacy-destroyed"

  set "module.naming.version" { to = "\"1.2.0\"" }
  tf "get" {}
  remove "provider.local" { in = "modules/legacy" }
  tf "apply" {}
  remove "module.legacy" {}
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

scene "harmless" {
  title = "all.tf renamed to main.tf"

  # The warnings about these two blocks would bury the result.
  remove "provider.local" {
    in    = "modules/legacy"
    quiet = true
  }
  remove "provider.random" {
    in    = "modules/site"
    quiet = true
  }

  move "modules/site/all.tf" {
    to    = "modules/site/main.tf"
    quiet = true
  }
  tf "plan" {
    expect = same(keys(run.actions), ["module.naming.random_id.suffix", "local_file.bucket"])
  }
}

scene "all-at-once" {
  title = "Every edit in one go"

  copy "refactored" { quiet = true }
  copy "moves" { quiet = true }
  remove "provider.random" {
    in    = "modules/site"
    quiet = true
  }
  remove "provider.local" { in = "modules/legacy" }
  remove "module.legacy" {}
  tf "get" { quiet = true }
  tf "plan" { error = "Provider configuration not present" }
}

question "harmless" {
  prompt = "The site's all.tf is now main.tf. What will the plan do?"
  scene  = "harmless"

  choice "a" {
    text  = "Nothing: file names don't matter"
    right = run.empty
    why   = "They don't. But a plan shows all that is pending, not only your edit."
  }
  choice "b" {
    text  = "Recreate the site"
    right = action(run, "module.site.random_id.host") != "none"
    why   = "The site's addresses are the same. It is something else that changes."
  }
  choice "c" {
    text  = "Replace something that nobody edited"
    right = action(run, "local_file.bucket") == "replace"
    why   = "The range has let in a newer `module.naming`, and it rides along with any apply."
  }
}

question "all-at-once" {
  prompt = "The refactor and its moves are in this change too. What will the plan do?"
  scene  = "all-at-once"

  choice "a" {
    text  = "Fail: legacy's provider is missing"
    right = failed_with(run, "Provider configuration not present")
    why   = "No apply came between the two edits, so state still names the child's provider."
  }
  choice "b" {
    text  = "Make the moves, and destroy legacy"
    right = run.ok
    why   = "The code is right, but state has to get there in two steps."
  }
  choice "c" {
    text  = "Fail: one plan can't both move and destroy"
    right = !run.ok && !failed_with(run, "Provider configuration not present")
    why   = "It can. That is only harder to review."
  }
}

demo {
  say {
    text  = "One live repository, five faults: a thin wrapper, a nested network, a module in one file, providers in children and a version range."
    notes = "Have the room put the five fixes in order before you show anything."
  }
  ask "harmless" {}
  ask "all-at-once" {}
  play "mistake.moved-forgotten" {}
  rewind {}
  play "solution.step-by-step" {}
  say {
    text  = "An empty plan first, one kind of change at a time, and deletes last."
    notes = "Point to `tflab review` for their own repositories."
  }
}
