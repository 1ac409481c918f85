grading = 2
minutes = 20

task = <<-EOT
  Do this in a safe order. Only the objects of `module.legacy` may change.
  - `module.id` becomes `random_id.service`, with the same keys.
  - The network becomes `module.network`. Refer to ids, and don't paste them.
  - `modules/site` keeps its interface, and gets README.md, main.tf, variables.tf,
    outputs.tf, descriptions, and an `examples/basic` that needs no input.
  - `module.legacy` is destroyed, and no child module has a `provider` block.
  - `module.naming` is pinned to 1.2.0, as applied. The final plan is empty.
EOT

takeaway = <<-EOT
  When you refactor modules, get an empty plan first, make one kind of change at
  a time, and destroy last. Pin versions first. Next, move `provider` blocks to
  the root module and apply. Then move resources. Make each step a pull request,
  and apply it in every environment before the next. `tflab review` finds these
  problems for you.
EOT

on_cloud = {
  "local_file.bucket"             = "On a real cloud, this would be a bucket and all of its data. A bucket with a new name starts empty."
  "module.naming"                 = "On a real cloud, this would be part of the bucket's name, and a new name means a new, empty bucket."
  "module.network"                = "On a real cloud, this would be part of the network. Everything that runs on it would lose its connection, or would have to be rebuilt."
  "module.cluster.module.network" = "On a real cloud, this would be part of the network. Everything that runs on it would lose its connection, or would have to be rebuilt."
  "module.cluster"                = "On a real cloud, this would be part of the cluster, and the work that runs on it would stop until it was rebuilt."
  "module.id"                     = "On a real cloud, monitoring and billing would use this id to find the service, and they would not recognize a new one."
  "random_id.service"             = "On a real cloud, monitoring and billing would use this id to find the service, and they would not recognize a new one."
  "module.site"                   = "On a real cloud, this would be part of the live site, and visitors would get errors while it was gone."
  "module.legacy"                 = "On a real cloud, this would be part of the old server, which gets no traffic. You pay for it until it is destroyed."
  "local_file.inventory"          = "On a real cloud, this would be the list that other systems read to find your services, and their lookups would fail while it was gone."
}

hints = [
  "Read the error. Is it about installing a module, or about a provider?",
  "Run `init` after you add a call or change a version. If state names a provider configuration inside a module, keep that module's call until an apply has recorded another configuration.",
  "Run `init`. For \"Provider configuration not present\", restore the `legacy` call, delete the child module's `provider` block, and apply before you delete the call again.",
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
include "modules-refactor" {}
include "modules-site-layout" {}

locals {
  stranded_ids = [
    for key in ["api", "web"] : key
    if !survived("module.id[\"${key}\"].random_id.this", "random_id.service[\"${key}\"]")
  ]
  network_moved = survived("module.cluster.module.network.random_id.network", "module.network.random_id.network")
  unwired = [
    for address in ["module.cluster.random_id.cluster", "local_file.inventory"] : address
    if action(probe.new-network, address) != "replace"
  ]

  site_faults = concat(
    local.misplaced,
    local.undescribed,
    length(local.readmes) == 0 ? ["there is no README.md"] : [],
    length(local.readmes) > 0 && !local.explained ? ["README.md has next to nothing besides headings, links and placeholders"] : [],
    [for target in local.dead_links : "the README's link to ${target} leads nowhere"],
  )
}

unchanged "nothing-lost" {
  title       = "Objects outside module.legacy are kept"
  except      = ["module.legacy"]
  allow_moves = true

  hints = [
    "An apply or a state command changed an object outside module.legacy.",
    "The ids are random. After one is destroyed, the same code creates a different id.",
    "Undo until this check passes. Then apply only plans that destroy nothing outside module.legacy.",
  ]
}

check "pinned" {
  title     = "module.naming is pinned to 1.2.0"
  condition = local.from_registry && anytrue([for v in local.exact_versions : contains(["1.2", "1.2.0"], v)])
  failure   = "The `module` block should ask for exactly 1.2.0, the version that was applied, but it asks for \"${local.constraint}\"."

  diagnosis {
    when    = !local.from_registry
    message = "The root module should still call module.naming from registry.tflab.test, but it doesn't."
  }
  diagnosis {
    when    = local.constraint == ""
    message = "The `module` block should have a `version` that is a plain string in quotes. It has no `version`, or it uses an expression."
  }

  hints = [
    "Why is the plan not empty, before you have changed anything?",
    "A range lets `init` install a newer release in a new checkout. The lock file doesn't record modules.",
    "Write `version = \"1.2.0\"` in the call, and run `init`.",
  ]
}

check "safe-plan" {
  title     = "The plan is safe to apply"
  condition = length(local.dangers) == 0
  failure   = "Don't apply: the plan would ${local.dangers[0]}."

  hints = [
    "Was the plan safe before your last edit? If it was not safe at the start either, look at the version of module.naming.",
    "Each address that changes needs a `moved` block: one for a whole module, and one for each key of a module that is inlined.",
    "Move `module.cluster.module.network` to `module.network`, and `module.id[\"api\"].random_id.this` to `random_id.service[\"api\"]`. Do the same for `web`.",
  ]
}

check "providers" {
  title     = "Only the root configures providers"
  condition = length(local.children_with_providers) == 0 && length(local.child_providers_in_state) == 0
  failure   = "State should name only the root module's provider configurations, but it still names one inside ${split(".provider", local.child_providers_in_state[0])[0]}. Only an apply changes that, even when the plan is empty."

  diagnosis {
    when    = length(local.children_with_providers) > 0
    message = "Only the root module should have `provider` blocks, but there is one in ${join(" and in ", local.children_with_providers)}."
  }

  hints = [
    "Two child modules have a `provider` block. Keep both calls in the code while you fix that.",
    "A child module with no `provider` block inherits the root module's configuration. The next apply records that in state.",
    "Delete the `provider` blocks in modules/legacy and modules/site. Apply, even though the plan has no changes.",
  ]
}

check "inlined" {
  title = "The ids are at random_id.service"
  condition = (
    length(local.wrapper_calls) == 0 && length(local.stranded_ids) == 0 && length(local.extra_services) == 0 &&
    action(probe.new-api, "local_file.inventory") == "replace"
  )
  failure = "If random_id.service[\"api\"] gets a new id, local_file.inventory should change too. With your code it would not. Look at its `content`."

  diagnosis {
    when    = !contains(try(modules.root.resources, []), "random_id.service")
    message = "The root module should declare random_id.service, but it doesn't. The resource that module.id wraps is in modules/id/main.tf."
  }
  diagnosis {
    when    = length(local.wrapper_calls) > 0
    message = "random_id.service should replace the wrapper module, but the code still calls ${join(" and ", local.wrapper_calls)}."
  }
  diagnosis {
    when    = managed("module.id")
    message = "State still has an id under module.id. When the plan shows the move, apply it."
  }
  diagnosis {
    when    = length(local.stranded_ids) > 0
    message = "State should have the original ${local.stranded_ids[0]} id at random_id.service[\"${local.stranded_ids[0]}\"], but it doesn't."
  }
  diagnosis {
    when    = length(local.extra_services) > 0
    message = "random_id.service should have only the keys api and web, but state has ${join(" and ", local.extra_services)}."
  }

  hints = [
    "Compare the `module \"id\"` block with the resource in modules/id/main.tf.",
    "The resource needs the same `for_each` and the same values as the `module` block. Each key needs its own `moved` block.",
    "Declare `random_id.service`, use it in the inventory's `for` expression, and move each `module.id[KEY].random_id.this` to `random_id.service[KEY]`. Apply.",
  ]
}

check "flattened" {
  title     = "The network is at module.network"
  condition = same(local.networks, ["module.network"]) && local.network_moved && length(local.unwired) == 0
  failure   = "If module.network gets a new id, the cluster and the inventory should use it. With your code, ${join(" and ", local.unwired)} would not. Look at where the id comes from."

  diagnosis {
    when    = !same(local.networks, ["module.network"])
    message = "The only network should be in module.network, but ${local.networks_found}."
  }
  diagnosis {
    when    = managed("module.cluster.module.network")
    message = "State still has the network inside module.cluster. When the plan shows the move, apply it."
  }
  diagnosis {
    when    = !local.network_moved
    message = "State should have the original network at module.network, but it doesn't."
  }

  hints = [
    "What else uses the network, besides the cluster?",
    "The root module should call the network module, and give its id to the cluster and the inventory. One `moved` block moves the whole module.",
    "Move the call to main.tf with the same `cidr`, and give the cluster a `network_id` variable. Add a `moved` block from `module.cluster.module.network` to `module.network`. Then run `init` and `apply`.",
  ]
}

check "layout" {
  title     = "modules/site has the standard structure"
  condition = contains(keys(modules), "module.site") && length(local.site_faults) == 0
  failure   = "In modules/site, ${local.site_faults[0]}${length(local.site_faults) > 1 ? " (the first of ${length(local.site_faults)} problems)" : ""}."

  diagnosis {
    when    = !contains(keys(modules), "module.site")
    message = "The root module should still call module.site, but it doesn't."
  }
  diagnosis {
    when    = length(local.readmes) > 0 && !local.explained
    message = "modules/site/README.md should say in a sentence what the module is for. It has almost no text except headings, links and placeholders."
  }

  hints = [
    "Which files does a new user expect to find in a module's folder?",
    "A module needs a README, a file for each kind of block, and a description on each variable and output.",
    "Split all.tf into main.tf, variables.tf and outputs.tf. Describe `name`, `public` and `url`, and write README.md.",
  ]
}

include "modules-site-interface" {}

# Apart from the layout, which can then be graded on every save.
include "modules-site-example" {}

include "modules-legacy" {}

check "nothing-pending" {
  title     = "Nothing is left to apply"
  condition = plan.empty
  failure   = "At the end, the plan should be empty, but it would ${describe(plan)}."

  hints = [
    "Run a plan, and read which changes it still contains.",
    "The plan is empty when code and state agree. If a module's objects are destroyed but its call is still in the code, the plan creates them again.",
    "Make the checks above pass first. Then delete the `module \"legacy\"` call, and apply what the plan still shows.",
  ]
}

showcase {
  title       = "Replace the network, and see what uses the new one"
  unprotected = true
  lanes       = ["module.network.random_id.network hex", "module.cluster.random_id.cluster hex", "local_file.inventory", "local_file.bucket"]

  say { text = "One day the network has to be rebuilt. It is now `module.network`, in your root module." }
  tf "apply -replace=module.network.random_id.network" {
    expect = action(run, "local_file.bucket") == "none" && alltrue([
      for file in ["out/cluster.txt", "out/inventory.json"] : strcontains(disk[file], attr("module.network.random_id.network", "hex"))
    ])
  }
  say { text = "The cluster and the inventory have the new network's id, because they refer to it. The bucket didn't change." }
}

solution "step-by-step" {
  title = "Fix the five problems one at a time, and destroy last"
  notes = "Before each plan, ask the audience what it should show."

  say { text = "First, pin the version, so that the plan is empty." }
  set "module.naming.version" { to = "\"1.2.0\"" }
  tf "init" {}
  tf "plan" { expect = run.empty }

  say { text = "Move the `provider` blocks to the root module, and apply to record that in state." }
  copy "root-providers" {}
  remove "provider.local" { in = "modules/legacy" }
  remove "provider.random" { in = "modules/site" }
  tf "apply" { expect = length(run.order) == 0 }

  say { text = "Replace the wrapper with its resource, and move the network to the root module. The plan has only moves." }
  copy "refactored" {}
  copy "moves" {}
  delete "modules/id" {}
  tf "init" {}
  tf "plan" { expect = same(distinct(values(run.actions)), ["move"]) }
  tf "apply" {}

  say { text = "Give `modules/site` the standard structure." }
  delete "modules/site/all.tf" {}
  copy "site" { to = "modules/site" }
  tf "plan" { expect = run.empty }

  say { text = "Last, delete the call to `module.legacy`. This is the only step that destroys anything." }
  remove "module.legacy" {}
  delete "modules/legacy" {}
  tf "apply" { expect = length(run.order) == 2 }
}

solution "target-first" {
  title = "Destroy module.legacy with -target, and then make all the other changes together"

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
  title = "Make all the edits in one apply"
  notes = "Every edit is right. Only the order is wrong."
  fails = "plans"

  copy "refactored" {}
  copy "moves" {}
  remove "module.legacy" {}
  remove "provider.local" { in = "modules/legacy" }
  delete "modules/site/all.tf" {}
  copy "site" { to = "modules/site" }
  tf "get" {}
  tf "apply" { error_kind = "provider-not-present" }
}

mistake "moved-forgotten" {
  title = "One moved block is missing"
  notes = "The plan has three moves, so it is easy to miss the object that it destroys."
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
  title = "The range is kept, in a checkout that has 1.2.0"
  fails = "pinned"

  copy "refactored" {}
  copy "moves" {}
  tf "get" {}
  set "module.naming.version" { to = "\"~> 1.2\"" }
  tf "apply" {}
}

mistake "computed" {
  title = "The version comes from a local value"
  when  = since(engine.tofu ? "1.8" : "1.15")
  fails = "pinned"

  write "locals.tf" { content = "locals {\n  naming = \"1.2.0\"\n}\n" }
  set "module.naming.version" { to = "local.naming" }
  tf "init" { expect = modules["module.naming"].installed == "1.2.0" }
}

mistake "default-flipped" {
  title = "The default of public becomes true, and the root module passes false"
  fails = "interface"

  set "variable.public.default" {
    in = "modules/site"
    to = "true"
  }
  set "module.site.public" { to = "false" }
}

mistake "todo-descriptions" {
  title = "Every description is TODO"
  fails = "layout"

  delete "modules/site/all.tf" {}
  copy "site" { to = "modules/site" }
  write "modules/site/provider.tf" { content = "provider \"random\" {}\n" }
  set "variable.name.description" {
    in = "modules/site"
    to = "\"TODO\""
  }
  set "variable.public.description" {
    in = "modules/site"
    to = "\"TODO\""
  }
  set "output.url.description" {
    in = "modules/site"
    to = "\"TODO\""
  }
}

mistake "link-only" {
  title = "The README has only a heading and a link"
  fails = "layout"

  delete "modules/site/all.tf" {}
  copy "site" { to = "modules/site" }
  write "modules/site/provider.tf" { content = "provider \"random\" {}\n" }
  write "modules/site/README.md" { content = "# The site module\n\nSee [the basic example](examples/basic).\n" }
}

mistake "by-hand" {
  title = "Run state rm on module.legacy, and delete its file by hand"
  fails = "legacy-destroyed"

  tf "state rm module.legacy" {}
  remove "module.legacy" {}
  delete "out/legacy.txt" {}
}

# This scene leaves out the search module's provider block, because its warning would hide the result.
scene "harmless" {
  title = "A file is renamed in a new checkout"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  set "module.queue_name.version" {
    to    = "\"~> 1.2\""
    quiet = true
  }
  tf "get -update" { quiet = true }
  move "modules/search/main.tf" {
    to    = "modules/search/index.tf"
    quiet = true
  }
  tf "plan" {
    expect = same(keys(run.actions), ["module.queue_name.random_id.suffix", "local_file.queue"])
  }
}

scene "all-at-once" {
  title = "The provider block is moved and the call is deleted in one change"
  from  = "empty"

  copy "example" { quiet = true }
  write "modules/search/providers.tf" {
    content = "provider \"random\" {}\n"
    quiet   = true
  }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  move "modules/search/providers.tf" {
    to    = "providers.tf"
    quiet = true
  }
  delete "search.tf" {}
  tf "plan" { error_kind = "provider-not-present" }
}

question "harmless" {
  prompt = "Only a file's name has changed. What will the plan do?"
  scene  = "harmless"

  choice "a" {
    text  = "Nothing, because file names don't matter"
    right = run.empty
    why   = "File names don't matter. But a plan shows every pending change, and not only your edit."
  }
  choice "b" {
    text  = "Recreate the search module's objects"
    right = action(run, "module.search.random_id.index") != "none"
    why   = "The search module's addresses are the same. The change comes from `module.queue_name`."
  }
  choice "c" {
    text  = "Replace something that nobody edited"
    right = action(run, "local_file.queue") == "replace"
    why   = "The range let `init` install a newer release of the naming module. Its changes appear in every plan."
  }
}

question "all-at-once" {
  prompt = "What will the plan do?"
  scene  = "all-at-once"

  choice "a" {
    text  = "Fail, because a provider configuration is missing"
    right = failed_as(run, "provider-not-present")
    why   = "There was no apply between the two edits, so state still names the configuration inside the search module."
  }
  choice "b" {
    text  = "Destroy the search module's objects"
    right = run.ok
    why   = "The final code is right, but state must record the root module's configuration before the call is deleted."
  }
  choice "c" {
    text  = "Fail, because one plan can't hold two kinds of change"
    right = !run.ok && !failed_as(run, "provider-not-present")
    why   = "One plan can hold many kinds of change. It is only harder to review."
  }
}

demo {
  say {
    text  = "First, a small example. A queue gets its name from a registry module with a version range. `module.search` has its own `provider` block, and must be destroyed."
    notes = "Ask which of the two problems people would fix first, and why."
  }
  ask "harmless" {}
  say { text = "The version is now pinned. In one change, a colleague moves the `provider` block to the root module, and deletes the call." }
  ask "all-at-once" {}
  say {
    text  = "Now the task. One repository has five problems: a thin wrapper, a nested network, a module in one file, `provider` blocks in child modules, and a version range."
    notes = "Ask the audience to put the five fixes in order before you continue."
  }
  play "mistake.moved-forgotten" {}
  rewind {}
  play "solution.step-by-step" {}
  say {
    text  = "Get an empty plan first, make one kind of change at a time, and destroy last."
    notes = "Mention that `tflab review` finds these problems in any repository."
  }
}
