grading = 2
minutes = 8

task = <<-EOT
  The data team will call `./modules/cluster` with only `network_id`. They must
  get a working cluster, with nodes, on their own network. Move only the shared
  child module to your root module, and keep its name. Connect your cluster to
  it. Keep every object, change no other address, and apply.
EOT

takeaway = <<-EOT
  Move a child module to the root module if other modules use it, or if a caller
  could already have the object that it creates. Keep it nested if its parent is
  its only user. For example, a real cluster module takes the network as an
  input, but creates its own node groups and their roles.
EOT

on_cloud = {
  "module.network"                = "On a real cloud, this would be part of the network. Everything that runs on it would lose its connection, or would have to be rebuilt."
  "module.cluster.module.network" = "On a real cloud, this would be part of the network. Everything that runs on it would lose its connection, or would have to be rebuilt."
  "module.cluster"                = "On a real cloud, this would be part of the cluster, and the work that runs on it would stop until it was rebuilt."
}

include "modules-refactor" {}

locals {
  destinations = {
    for address in baseline.state.addresses :
    address => replace(address, "module.cluster.module.network", "module.network")
  }
  misplaced = [for address, destination in local.destinations : address if !survived(address, destination)]

  their_networks = [for address in keys(probe.other-team.actions) : address if endswith(address, "random_id.network")]
  their_nodes    = [for address, c in probe.other-team.changes : c.after if strcontains(address, "random_id.node[")]
  their_cluster  = try(probe.other-team.changes["module.cluster.random_id.cluster"].after, null)
}

probe "other-team" {
  title = "The data team calls the cluster module"
  from  = "empty"

  delete "*.tf" {}
  copy "other-team" {}
  tf "get" {}
  tf "plan" { values = true }
}

unchanged "nothing-lost" {
  title       = "The network, cluster and nodes are kept"
  allow_moves = true

  hints = [
    "An apply or a state command did more than move objects.",
    "The ids are random. After one is destroyed, the same code creates a different id.",
    "Undo until this check passes. Then apply only a plan with 0 to add and 0 to destroy.",
  ]
}

check "their-network" {
  title     = "The data team can use their own network"
  condition = length(local.their_networks) == 0 && try(local.their_cluster.keepers.network, "") == "net-theirs"
  failure   = "The data team's plan should create random_id.cluster on the network_id that they pass, but it doesn't. Look at that resource in modules/cluster."

  diagnosis {
    when    = try(!contains(keys(modules["module.cluster"].variables), "network_id"), false)
    message = "The data team passes network_id, but the cluster module has no variable with that name."
  }
  diagnosis {
    when    = failed_as(probe.other-team, "missing-argument")
    message = "The data team passes only network_id, but modules/cluster requires another input too. Look at its variables."
  }
  diagnosis {
    when    = length(local.their_networks) > 0
    message = "The data team already has a network, but their plan would create ${local.their_networks[0]}."
  }

  hints = [
    "The cluster has two child modules. Which of them creates something that the data team already has?",
    "The cluster module should take that object's id in a variable. Your root module should create the object, and pass its id.",
    "Move the `module \"network\"` block to main.tf, with the same `cidr`. In the cluster module, replace `cidr` with a `network_id` variable, and use it in both places that read `module.network.id`. Then run `init`.",
  ]
}

check "whole-cluster" {
  title     = "The data team's cluster has nodes"
  condition = length(local.their_nodes) > 0 && alltrue([for node in local.their_nodes : try(node.keepers.network, "") == "net-theirs"])
  failure   = "The data team's plan should create nodes on their network, but it doesn't. Look at the modules that modules/cluster calls, and at their inputs."

  diagnosis {
    when    = failed_as(probe.other-team, "unsupported-argument") || failed_as(probe.other-team, "missing-argument")
    message = "The data team's plan still fails, so it creates no nodes."
  }
  diagnosis {
    when    = length(local.their_nodes) == 0
    message = "The data team's plan should create nodes too, but it creates none. Does anything except the cluster use modules/nodes?"
  }

  hints = [
    "Which modules use modules/nodes?",
    "A child module that only its parent uses is a private part of that parent. Keep it nested.",
    "Keep `module \"nodes\"` in modules/cluster/main.tf, and give it `network_id = var.network_id`.",
  ]
}

check "safe-plan" {
  title     = "Your own plan keeps every object"
  condition = length(local.dangers) == 0
  failure   = "Don't apply: the plan would ${local.dangers[0]}."

  hints = [
    "Read the plan. Does it move the network, or does it destroy the network and create a new one?",
    "A module that you move to the root module has a new address, so it needs a `moved` block. Its inputs must keep their values.",
    "In the root module, add a `moved` block from `module.cluster.module.network` to `module.network`. Keep the `cidr` and the `node_count`.",
  ]
}

check "applied" {
  title     = "Only the shared module is moved in state"
  condition = plan.empty && length(local.misplaced) == 0
  failure   = "State should have the original object at ${local.destinations[local.misplaced[0]]}, but it doesn't. Only the shared child module should get a new address."

  diagnosis {
    when    = length(local.dangers) > 0
    message = "This check needs an apply, but the plan is not safe to apply yet."
  }
  diagnosis {
    when    = !plan.empty
    message = "Everything should be applied, but the plan would still ${describe(plan)}."
  }
  diagnosis {
    when    = managed("module.cluster.module.network")
    message = "State still has the shared child module inside module.cluster. It belongs in the root module."
  }

  hints = [
    "`terraform state list` shows where each object is now.",
    "A move changes state only when you apply. Only one of the two child modules should get a new address.",
    "Apply, so that state has `module.network`, `module.cluster` and `module.cluster.module.nodes`.",
  ]
}

check "wired" {
  title     = "Your cluster refers to your network"
  condition = action(probe.new-network, "module.cluster.random_id.cluster") == "replace"
  failure   = "If the network in your root module gets a new id, module.cluster should use it. With your code it would not. Look at the inputs in its `module` block."

  diagnosis {
    when    = !contains(keys(modules), "module.network")
    message = "This check needs your root module to call the shared child module first, under the same name as before."
  }
  diagnosis {
    when    = !managed("module.cluster.random_id.cluster")
    message = "Your cluster should use your network, but state has no module.cluster.random_id.cluster."
  }

  hints = [
    "Where does your cluster get its network's id from?",
    "A pasted id doesn't change when the network changes. It also doesn't tell Terraform to create the network first.",
    "In the cluster's `module` block, write `network_id = module.network.id`.",
  ]
}

showcase {
  title = "The data team builds a cluster with your module"
  from  = "empty"

  delete "*.tf" { quiet = true }
  say { text = "The data team writes a root module of its own, which calls your cluster module." }
  copy "other-team" {}
  tf "get" { quiet = true }
  tf "apply" {
    expect = (
      anytrue([for address in state.addresses : strcontains(address, ".random_id.node[")]) &&
      !anytrue([for address in state.addresses : endswith(address, ".random_id.network")])
    )
  }
  say { text = "One `module` block gave them a cluster with its nodes. Your module didn't create another network." }
}

solution "network-only" {
  title = "Move the network to the root module, and keep the nodes nested"
  notes = "The nodes have a new folder but the same addresses, so only the network needs a moved block."

  copy "hoisted" {}
  copy "moves" {}
  move "modules/nodes" { to = "modules/cluster/modules/nodes" }
  replace "modules/cluster/main.tf" {
    old = "../nodes"
    new = "./modules/nodes"
  }
  tf "init" {}
  tf "plan" {
    expect = same(values(run.actions), ["move", "move"])
  }
  tf "apply" {}
}

solution "state-mv" {
  title = "Move the network in state, and keep the folders where they are"

  copy "hoisted" {}
  tf "get" {}
  tf "state mv module.cluster.module.network module.network" {}
}

solution "validated" {
  title = "Move the network, and validate the id that the cluster is given"

  copy "hoisted" {}
  copy "moves" {}
  remove "variable.network_id" { in = "modules/cluster" }
  append "modules/cluster/variables.tf" {
    content = <<-EOT
      variable "network_id" {
        type = string

        validation {
          condition     = can(regex("^net-[0-9a-f]{8}$", var.network_id))
          error_message = "A network's id is net- and eight hex digits."
        }
      }
    EOT
  }
  tf "get" {}
  tf "apply" {}
}

mistake "both-hoisted" {
  title = "Move both child modules to the root module"
  notes = "Our own plan has only moves. The problem appears for the next team that calls the module."
  fails = "whole-cluster"

  copy "hoisted" {}
  copy "moves" {}
  copy "nodes-in-root" {}
  remove "module.nodes" { in = "modules/cluster" }
  tf "get" {}
  tf "plan" { expect = same(distinct(values(run.actions)), ["move"]) }
  tf "apply" {}
}

mistake "wrong-one" {
  title = "Move the nodes, and keep the network nested"
  fails = "their-network"

  copy "nodes-in-root" {}
  remove "module.nodes" { in = "modules/cluster" }
  append "modules/cluster/outputs.tf" { content = "output \"network_id\" { value = module.network.id }\n" }
  set "module.nodes.network_id" { to = "module.cluster.network_id" }
  tf "get" {}
  tf "apply" {}
}

mistake "unused-input" {
  title = "The cluster gets a new input, but doesn't use it"
  fails = "their-network"

  append "modules/cluster/variables.tf" { content = "variable \"network_id\" { default = null }\n" }
}

mistake "no-moved" {
  title = "Move the network with no moved block, and apply"
  fails = "nothing-lost"

  copy "hoisted" {}
  tf "get" {}
  tf "apply" {}
}

mistake "node-dropped" {
  title = "node_count is deleted by mistake"
  fails = "safe-plan"

  copy "hoisted" {}
  copy "moves" {}
  remove "module.cluster.node_count" {}
  tf "get" {}
}

mistake "pasted" {
  title = "The network's id is pasted into the call"
  fails = "wired"

  copy "hoisted" {}
  copy "moves" {}
  set "module.cluster.network_id" {
    to = jsonencode(baseline.state.resources["module.cluster.module.network.random_id.network"].hex)
  }
  tf "get" {}
  tf "apply" {}
}

scene "nested" {
  title = "The database module calls two child modules"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { expect = length(modules["module.database"].calls) == 2 }
}

scene "first-try" {
  title = "The billing team's root module"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  delete "main.tf" { quiet = true }
  copy "example-billing" {}
  tf "plan" { error_kind = "unsupported-argument" }
}

scene "all-flat" {
  title = "The billing team's root module, after both child modules are moved out"
  from  = "empty"

  copy "example" { quiet = true }
  copy "example-key-input" { quiet = true }
  remove "module.backups" {
    in    = "modules/database"
    quiet = true
  }
  delete "main.tf" { quiet = true }
  copy "example-billing" {}
  tf "get" { quiet = true }
  tf "plan" {
    expect = same(keys(run.actions), ["module.database.random_id.database"]) && length(run.warnings) == 0
  }
}

scene "key-input" {
  title = "Only the key moves to the root module"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  copy "example-key-input" {}
  tf "get" {}
  tf "plan" { expect = same(keys(run.actions), ["module.key.random_id.key"]) && action(run, "module.key.random_id.key") == "move" }
}

scene "new-folder" {
  title = "The backups module moves to another folder"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  move "modules/backups" {
    to    = "modules/database/modules/backups"
    quiet = true
  }
  replace "modules/database/main.tf" {
    old = "../backups"
    new = "./modules/backups"
  }
  tf "init" {}
  tf "plan" { expect = run.empty }
}

scene "no-init" {
  title = "A new source is planned without init"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" {}
  copy "example/modules/backups" { to = "modules/database/modules/backups" }
  replace "modules/database/main.tf" {
    old = "../backups"
    new = "./modules/backups"
  }
  tf "plan" { error_kind = "module-source-changed" }
  delete "modules/backups" {}
  tf "plan" { error_kind = "module-not-installed" }
}

question "all-flat" {
  prompt = "What does the billing team's plan give them?"
  scene  = "all-flat"

  choice "a" {
    text  = "A database with backups"
    right = length(run.actions) > 1
    why   = "Only your root module calls the backups module now, and they don't use your root module."
  }
  choice "b" {
    text  = "A database with no backups, and no warning"
    right = length(run.actions) == 1
    why   = "The plan looks normal. They might not notice until they need a backup."
  }
  choice "c" {
    text  = "An error, because the backups are missing"
    right = !run.ok
    why   = "Terraform doesn't know that a database needs backups. Only the database module's code added the backups."
  }
}

question "new-folder" {
  prompt = "What will the plan do with the backups?"
  scene  = "new-folder"

  choice "a" {
    text  = "Nothing"
    right = run.empty
    why   = "An address contains the names of `module` blocks. It doesn't contain folder names."
  }
  choice "b" {
    text  = "Show them as moved"
    right = contains(values(run.actions), "move")
    why   = "Their address is still `module.database.module.backups`, because the block's name didn't change."
  }
  choice "c" {
    text  = "Destroy and recreate them"
    right = contains(values(run.actions), "delete")
    why   = "That happens when the `module` block moves to another module. Here only the files moved."
  }
}

demo {
  say {
    text  = "First, a small example. A database module calls a key module and a backups module. The billing team wants a database with their own key, so a colleague moves both child modules to the root module."
    notes = "Ask the audience which child modules they would move: neither, one, or both."
  }
  ask "all-flat" {}
  say { text = "Now the task. The cluster module calls a network module and a nodes module. The data team wants a working cluster on their own network." }
  play "mistake.both-hoisted" {}
  rewind {}
  play "solution.network-only" {}
  say {
    text  = "Move a child module to the root module if others use it. Keep it nested if only its parent does."
    notes = "Ask for a module in people's own code that only its parent uses."
  }
}
