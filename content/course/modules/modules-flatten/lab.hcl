grading = 2
minutes = 10

task = <<-EOT
  The shop needs a database on the same network as its cluster. Add it as
  `module.database`, from `./modules/database`. The network must become
  `module.network` in the root module, and the cluster and the database must get
  its id from there. The database must not depend on the cluster. Keep every
  existing object, and apply.
EOT

takeaway = <<-EOT
  Call a shared module from the root module, and pass its outputs to the modules
  that need them. One `moved` block moves a whole module, for example from
  `module.a.module.b` to `module.b`. Without it, Terraform recreates the
  module's objects. On a real cloud, a new network also replaces what runs
  inside it.
EOT

on_cloud = {
  "module.network"                = "On a real cloud, this would be part of the network. Everything that runs on it would lose its connection, or would have to be rebuilt."
  "module.cluster.module.network" = "On a real cloud, this would be part of the network. Everything that runs on it would lose its connection, or would have to be rebuilt."
  "module.cluster"                = "On a real cloud, this would be part of the cluster, and the work that runs on it would stop until it was rebuilt."
  "module.database"               = "On a real cloud, this would be part of the database, and clients would lose their connection to it, or its data would be lost."
}

include "modules-refactor" {}

locals {
  unwired = [
    for name in ["cluster", "database"] : "module.${name}"
    if action(probe.new-network, "module.${name}.random_id.${name}") != "replace"
  ]

  database_folder = try(modules["module.database"].dir, "")
  missing = [
    for what, found in {
      "the existing network at module.network" = survived("module.cluster.module.network.random_id.network", "module.network.random_id.network")
      "the existing cluster at module.cluster" = survived("module.cluster.random_id.cluster") && managed("module.cluster.local_file.config")
      "the database at module.database"        = managed("module.database.random_id.database")
    } : what if !found
  ]
}

# This makes a cycle exactly when the database already depends on the cluster.
probe "database-first" {
  title = "The cluster is made to wait for the database"
  set "module.cluster.depends_on" { to = "[module.database]" }
  tf "validate" {}
}

unchanged "nothing-lost" {
  title       = "The network and the cluster are kept"
  allow_moves = true

  hints = [
    "An apply or a state command did more than move and create objects.",
    "The ids are random. After one is destroyed, the same code creates a different id.",
    "Undo until this check passes. Then apply only a plan with 0 to destroy.",
  ]
}

check "hoisted" {
  title     = "The root module calls the only network"
  condition = same(local.networks, ["module.network"])
  failure   = "The only network should be in module.network, but ${local.networks_found}."

  hints = [
    "The `module` block that you need to move is at the top of modules/cluster/main.tf.",
    "The cluster module should take the network's id in a variable. The root module should call the network module, and pass its id to the cluster.",
    "Move the `module \"network\"` block to main.tf, with `source = \"./modules/network\"` and the same `cidr`. In the cluster module, replace the `cidr` variable with a `network_id` variable, and use it in place of `module.network.id`. Then run `init`.",
  ]
}

check "safe-plan" {
  title     = "The plan keeps the network and the cluster"
  condition = length(local.dangers) == 0
  failure   = "Don't apply: the plan would ${local.dangers[0]}."

  hints = [
    "Read the plan. Does it move the network, or does it destroy the network and create a new one?",
    "One `moved` block in the root module moves a whole module to a new address. The network also needs the same `cidr` as before.",
    "Add a `moved` block from `module.cluster.module.network` to `module.network`, and keep `cidr = \"10.20.0.0/16\"`.",
  ]
}

check "applied" {
  title     = "The database and the move are applied"
  condition = plan.empty && local.database_folder == "modules/database" && length(local.missing) == 0
  failure   = "State should have ${join(" and ", local.missing)}, but it doesn't. `terraform state list` shows what it has."

  diagnosis {
    when    = !contains(keys(modules), "module.database")
    message = "The root module doesn't call module.database yet. Its inputs are in modules/database/variables.tf."
  }
  diagnosis {
    when    = local.database_folder != "modules/database"
    message = "module.database should come from ./modules/database, but its source is ${modules["module.database"].source}."
  }
  diagnosis {
    when    = length(local.dangers) > 0
    message = "This check needs an apply, but the plan is not safe to apply yet."
  }
  diagnosis {
    when    = !plan.empty
    message = "Everything should be applied, but the plan would still ${describe(plan)}."
  }

  hints = [
    "modules/database/variables.tf says what the database needs.",
    "After you add a `module` block, run `init`. A move changes state only when you apply.",
    "Add `module \"database\"` with `source = \"./modules/database\"` and `network_id = module.network.id`. Then run `init` and `apply`.",
  ]
}

check "wired" {
  title     = "Both modules refer to module.network"
  condition = length(local.unwired) == 0
  failure   = "If module.network gets a new id, the cluster and the database should use it. With your code, ${join(" and ", local.unwired)} would not. Look at where the id comes from."

  diagnosis {
    when    = !managed("module.network") || !managed("module.database")
    message = "This check needs module.network and module.database to be applied first."
  }

  hints = [
    "Where does each module get its network's id from?",
    "A pasted id doesn't change when the network changes. It also doesn't tell Terraform to create the network first.",
    "Pass `module.network.id` to both calls, and use that variable inside the cluster.",
  ]
}

check "independent" {
  title     = "The database doesn't depend on the cluster"
  condition = !failed_as(probe.database-first, "cycle")
  failure   = "module.database should not depend on module.cluster, but it does. You could not destroy the cluster and keep the database. Look at the references in the database's `module` block."

  diagnosis {
    when    = !contains(keys(modules), "module.database")
    message = "This check needs the root module to call module.database first."
  }
  diagnosis {
    when    = !contains(keys(modules), "module.cluster")
    message = "The root module should still call module.cluster, but it doesn't."
  }

  hints = [
    "Could you delete the cluster's `module` block without changing the database's block?",
    "If the database gets the id from an output of the cluster, it depends on the cluster.",
    "In the database's call, refer to `module.network.id`, and don't refer to `module.cluster`.",
  ]
}

showcase {
  title       = "Replace the network, and see both modules use the new one"
  unprotected = true
  lanes       = ["module.network.random_id.network hex", "module.cluster.random_id.cluster hex", "module.database.random_id.database hex"]

  say { text = "One day the network has to be rebuilt. Both modules get its id from your root module." }
  tf "apply -replace=module.network.random_id.network" {
    expect = alltrue([
      for file in ["out/cluster.txt", "out/database.txt"] : strcontains(disk[file], attr("module.network.random_id.network", "hex"))
    ])
  }
  say { text = "The cluster and the database were both rebuilt on the new network. Nobody had to copy its id anywhere." }
}

solution "moved-block" {
  title = "Move the network to the root module, with one moved block"
  notes = "One block moves two resources. The plan doesn't change the cluster."

  copy "hoisted" {}
  copy "moves" {}
  tf "init" {}
  tf "plan" {
    expect = same(values(run.actions), ["move", "move", "create", "create"])
  }
  tf "apply" {}
}

solution "protected" {
  title = "Move the network, and protect the cluster with prevent_destroy"

  copy "hoisted" {}
  copy "moves" {}
  set "resource.random_id.cluster.lifecycle.prevent_destroy" {
    in = "modules/cluster"
    to = "true"
  }
  tf "init" {}
  tf "apply" {}
}

solution "state-mv" {
  title = "Move the module in state, and give the cluster's input another name"

  copy "hoisted" {}
  replace "modules/cluster/main.tf" {
    old = "var.network_id"
    new = "var.vpc"
  }
  replace "modules/cluster/variables.tf" {
    old = "network_id"
    new = "vpc"
  }
  remove "module.cluster.network_id" {}
  set "module.cluster.vpc" { to = "module.network.id" }
  write "outputs.tf" { content = "output \"cluster\" { value = module.cluster.id }\n" }
  tf "get" {}
  tf "state mv module.cluster.module.network module.network" {}
  tf "apply" {}
}

mistake "no-moved" {
  title = "Move the call, and apply with no moved block"
  notes = "The cluster kept its address, but it was replaced too, because its network's id changed."
  fails = "nothing-lost"

  copy "hoisted" {}
  tf "get" {}
  tf "apply" {}
}

mistake "routes-made-again" {
  title = "Only the network's id is moved, so its routes are destroyed and created again"
  fails = "nothing-lost"

  copy "hoisted" {}
  tf "get" {}
  tf "state mv module.cluster.module.network.random_id.network module.network.random_id.network" {}
  tf "apply" {}
  tf "apply" {}
}

mistake "other-range" {
  title = "The network is moved, but gets another address range"
  fails = "safe-plan"

  copy "hoisted" {}
  copy "moves" {}
  set "module.network.cidr" { to = "\"10.0.0.0/16\"" }
  tf "get" {}
}

mistake "passed-out" {
  title = "The network stays nested, and the database uses the cluster's output"
  fails = "hoisted"

  copy "quick" {}
  tf "get" {}
  tf "apply" {}
}

mistake "relayed" {
  title = "The network is moved, but its id still goes through the cluster"
  fails = "independent"

  copy "hoisted" {}
  copy "moves" {}
  append "modules/cluster/outputs.tf" { content = "output \"network_id\" { value = var.network_id }\n" }
  set "module.database.network_id" { to = "module.cluster.network_id" }
  tf "get" {}
  tf "apply" {}
}

mistake "pasted" {
  title = "The id is pasted into the database's call"
  fails = "wired"

  copy "hoisted" {}
  copy "moves" {}
  set "module.database.network_id" {
    to = jsonencode(baseline.state.resources["module.cluster.module.network.random_id.network"].hex)
  }
  tf "get" {}
  tf "apply" {}
}

mistake "second-network" {
  title = "The database gets a second network"
  fails = "hoisted"

  copy "quick" {}
  append "main.tf" {
    content = <<-EOT
      module "network" {
        source = "./modules/network"
        cidr   = "10.20.0.0/16"
      }
    EOT
  }
  set "module.database.network_id" { to = "module.network.id" }
  tf "get" {}
  tf "apply" {}
}

scene "nested" {
  title = "The mail module calls the zone module"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { expect = contains(keys(modules), "module.mail.module.zone") }
}

scene "retire-parent" {
  title = "The blog uses the mail module's zone"
  from  = "empty"

  copy "example" { quiet = true }
  write "blog.tf" {
    content = <<-EOT
      module "blog" {
        source  = "./modules/blog"
        zone_id = module.mail.zone_id
      }
    EOT
  }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  tf "plan -destroy -target=module.mail" {
    expect = action(run, "module.mail.module.zone.random_id.zone") == "delete"
  }
}

scene "not-installed" {
  title = "A new call is planned without init"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  write "dns.tf" {
    content = <<-EOT
      module "dns" {
        source = "./modules/zone"
        domain = "example.test"
      }
    EOT
  }
  tf "plan" { error_kind = "module-not-installed" }
}

scene "just-flatten" {
  title = "The root module calls the zone module"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  copy "example-flat" { quiet = true }
  tf "get" { quiet = true }
  tf "plan" {
    expect = (
      length(run.warnings) == 0 &&
      action(run, "module.mail.module.zone.random_id.zone") == "delete" &&
      action(run, "module.dns.random_id.zone") == "create" &&
      action(run, "module.mail.random_id.server") == "replace"
    )
  }
}

scene "whole-module" {
  title = "One block moves both of the zone's resources"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  copy "example-flat" {}
  write "moved.tf" {
    content = <<-EOT
      moved {
        from = module.mail.module.zone
        to   = module.dns
      }
    EOT
  }
  tf "get" {}
  tf "plan" {
    expect = (
      action(run, "module.dns.random_id.zone") == "move" &&
      action(run, "module.dns.random_pet.name_server") == "move" &&
      action(run, "module.mail.random_id.server") == "none"
    )
  }
}

question "retire-parent" {
  prompt = "What would this plan destroy?"
  scene  = "retire-parent"

  choice "a" {
    text  = "The mail server, the zone and the blog"
    right = action(run, "module.blog.random_id.site") == "delete"
    why   = "The zone is inside `module.mail`, and the blog depends on the zone."
  }
  choice "b" {
    text  = "Only the mail server, because the zone is still in use"
    right = run.ok && action(run, "module.mail.module.zone.random_id.zone") == "none"
    why   = "Terraform doesn't keep an object because it is in use. The zone is inside `module.mail`."
  }
  choice "c" {
    text  = "The mail server and the zone, but not the blog"
    right = length(run.actions) == 3
    why   = "A destroy with `-target` also destroys everything that depends on the target."
  }
}

question "just-flatten" {
  prompt = "What will the plan do?"
  scene  = "just-flatten"

  choice "a" {
    text  = "Nothing, because the module and its input are the same"
    right = run.empty
    why   = "State identifies an object by its address, and the address includes every call above the object."
  }
  choice "b" {
    text  = "Recreate the zone, and keep the mail server"
    right = !run.empty && action(run, "module.mail.random_id.server") == "none"
    why   = "The new zone has a new id, and that id is in the server's `keepers`."
  }
  choice "c" {
    text  = "Recreate both the zone and the mail server"
    right = action(run, "module.mail.random_id.server") == "replace"
    why   = "Terraform treats this as a normal change, so it gives no warning."
  }
}

demo {
  say {
    text  = "First, a small example. The mail module calls a module that creates its DNS zone. Now a blog needs the same zone."
    notes = "Ask for the quickest fix. Someone will suggest an output of the mail module."
  }
  ask "retire-parent" {}
  ask "just-flatten" {}
  say { text = "Now the task. The cluster module creates its own network, and a new database needs the same network." }
  play "mistake.no-moved" {}
  rewind {}
  play "solution.moved-block" {}
  say {
    text  = "Each module asks for what it needs in a variable. The root module connects the modules."
    notes = "Ask how many levels of nested modules people have in their own code."
  }
}
