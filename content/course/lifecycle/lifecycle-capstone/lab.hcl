minutes = 20

task = <<-EOT
  1. No plan may destroy the `ledger`. The `cache` stays disposable.
  2. The `service` keeps the replicas that the autoscaler picks (7 today),
     and still takes each new `var.release`.
  3. No release leaves a moment without a `gateway`, or ends without one.
  4. A new `var.image` replaces both `worker` machines, and only them.
     A release leaves them alone.

  Only the gateway may be replaced today. End with an empty plan.
EOT

takeaway = <<-EOT
  Four harms, four levers, each on the one resource that needs it: a guard on
  the production database, an ignore on the autoscaled count, an overlap (and
  a new name) behind the load balancer, a trigger on the launch template.
  Today's plan shows none of them, so test each with a what-if plan.
EOT

setup {
  copy "starter" {}
  tf "get" {}
  tf "apply -var replicas=7" {}
}

probe "storage" {
  title = "Replace the ledger and the cache"

  tf "plan -replace=local_file.ledger -replace=local_file.cache" {}
}

# Close to today's v1, so that a name made from only a part of the release clashes.
probe "release" {
  title = "The next release"

  tf "plan -var release=v1.99" { values = true }
}

probe "image" {
  title = "A new template"

  tf "plan -var image=os-99" {}
}

# The starter's code has no lever, so an apply of it can play the autoscaler.
probe "scaled" {
  title = "The autoscaler moves to 11"

  use_code "start" {}
  tf "apply -var replicas=11 -target=terraform_data.service" {}
  use_code "learner" {}
  tf "plan" { values = true }
}

locals {
  service  = "terraform_data.service"
  workers  = ["random_pet.worker[0]", "random_pet.worker[1]"]
  lost     = disturbed("local_file.gateway", local.service)
  released = probe.release.changes[local.service].after.input
  gateway  = probe.release.changes["local_file.gateway"]
}

check "nothing-lost" {
  title     = "Nothing is lost, and 7 replicas run"
  condition = length(local.lost) == 0 && survived(local.service) && tostring(attr(local.service, "input.replicas")) == "7"
  failure   = "The service should be the same one, with the autoscaler's 7 replicas, but an apply has changed that. Undo goes back."

  diagnosis {
    when    = length(local.lost) > 0
    message = "Only the gateway may be replaced today. Changed or lost: ${join(", ", local.lost)}. Undo goes back."
  }

  hints = [
    "What else was in the plan that you applied?",
    "Until the replicas are ignored, every apply sets them to 2, whatever it was meant for.",
    "Undo until this check passes. Deal with the service first, and apply only a plan that touches the gateway alone.",
  ]
}

check "storage" {
  title     = "The ledger is guarded, and the cache is not"
  condition = failed_with(probe.storage, "Instance cannot be destroyed") && failed_with(probe.storage, "local_file.ledger") && !failed_with(probe.storage, "local_file.cache")
  failure   = "Nothing stops a plan that replaces local_file.ledger. Try `plan -replace=local_file.ledger`: it should be refused."

  diagnosis {
    when    = failed_with(probe.storage, "local_file.cache")
    message = "A plan that replaces local_file.cache is refused, so nobody could flush it on sale day."
  }

  hints = [
    "Which of the two can't be made again?",
    "One lever turns a delete into an error. It covers only the block that it is in.",
    "Set `prevent_destroy` on `local_file.ledger`, and on nothing else.",
  ]
}

check "service" {
  title     = "A release ships, and spares the replicas"
  condition = probe.release.ok && action(probe.release, local.service) == "update" && local.released.image == "shop:v1.99" && tostring(local.released.replicas) == tostring(attr(local.service, "input.replicas"))
  failure   = "A new release should update the service's image in place, but it would ${describe(probe.release)}."

  diagnosis {
    when    = probe.release.ok && action(probe.release, local.service) == "update" && local.released.image == "shop:v1.99"
    message = "A new release would ship, but would also set the service's replicas to ${local.released.replicas}."
  }

  hints = [
    "Run `plan -var release=v2`. One value of the service should change.",
    "One field of `input` has another owner. Give up that field, and no more.",
    "Put the `replicas` field of `input` in the service's `ignore_changes`, written with a dot.",
  ]
}

check "next-drift" {
  title     = "The autoscaler's next move stays"
  condition = probe.scaled.ok && (action(probe.scaled, local.service) == "none" || try(tostring(probe.scaled.changes[local.service].after.input.replicas), "") == "11")
  failure   = "On a copy, the autoscaler moved to 11 replicas. Your code should leave that alone, but it would ${describe(probe.scaled)}."

  diagnosis {
    when    = action(probe.scaled, local.service) == "update"
    message = "On a copy, the autoscaler moved to 11 replicas. Your code should leave that alone, but would set them to ${probe.scaled.changes[local.service].after.input.replicas}."
  }

  hints = [
    "What will the number be on Friday?",
    "No value in the code can keep up with an autoscaler. Terraform has to stop comparing it.",
    "Put the path of the replicas in the service's `ignore_changes`.",
  ]
}

check "gateway" {
  title = "A release overlaps two gateways"

  # A name that is unknown until apply is absent from the plan, and counts as new.
  condition = probe.release.ok && local.gateway.create_first && try(local.gateway.after.filename, "") != local.gateway.before.filename
  failure   = "Release v1.99 would create the new gateway first, but as ${local.gateway.before.filename} again. Deleting the old one would delete it."

  diagnosis {
    when    = !probe.release.ok || action(probe.release, "local_file.gateway") != "replace"
    message = "A new release should replace local_file.gateway, but it would ${describe(probe.release)}."
  }
  diagnosis {
    when    = !local.gateway.create_first
    message = "A release would delete the gateway before it creates the new one. Look for -/+ in `plan -var release=v2`."
  }

  hints = [
    "This need takes two edits. Read the order, and the filenames, in `plan -var release=v2`.",
    "The new gateway must come first, and two gateways can't share a name.",
    "Set `create_before_destroy` on the gateway, put all of `var.release` in its `filename`, and apply.",
  ]
}

check "workers" {
  title = "A new image replaces just the workers"
  condition = probe.image.ok && alltrue(concat(
    [for w in local.workers : action(probe.image, w) == "replace" && action(probe.release, w) == "none"],
    [for a in ["local_file.ledger", "local_file.cache", "local_file.gateway", local.service] : action(probe.image, a) == action(plan, a)],
  ))
  failure = "A new image should replace both workers and no other object, but it would ${describe(probe.image)}."

  diagnosis {
    when    = probe.image.ok && anytrue([for w in local.workers : action(probe.image, w) != "replace"])
    message = "A new image would leave a worker running the old one. Try `plan -var image=os-2`."
  }
  diagnosis {
    when    = anytrue([for w in local.workers : action(probe.release, w) != "none"])
    message = "A release, with no new image, would also replace the workers. Look at what they watch."
  }

  hints = [
    "Run `plan -var image=os-2`. Which resources should be in it?",
    "No argument of the workers changes, so a lever has to watch the template. Its `id` won't change.",
    "List `terraform_data.template` in the workers' `replace_triggered_by`, and in no other.",
  ]
}

check "applied" {
  title     = "Applied; the plan is empty"
  condition = plan.empty && managed("local_file.gateway")
  failure   = "The plan should be empty, but it would ${describe(plan)}. Apply only once it touches the gateway alone."

  diagnosis {
    when    = !managed("local_file.gateway")
    message = "There is no local_file.gateway in state. Undo brings it back."
  }

  hints = [
    "Run `plan`, and read all of it.",
    "The levers need no apply, but a new name for the gateway does.",
    "When the plan shows only the gateway, with +/-, apply it.",
  ]
}

solution "four-levers" {
  title = "Each lever where it is needed"
  notes = "Today's plan has one line: the gateway takes its new name, with an overlap."

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  set "resource.local_file.ledger.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.gateway.filename" { to = "\"out/gateway-$${var.release}\"" }
  set "resource.local_file.gateway.lifecycle.create_before_destroy" { to = "true" }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
  tf "plan" {}
  tf "apply" {}
}

solution "hashed-name" {
  title = "A hashed name, and workers that overlap"

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  set "resource.local_file.ledger.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.gateway.filename" { to = "\"out/gw-$${substr(sha1(var.release), 0, 8)}\"" }
  set "resource.local_file.gateway.lifecycle.create_before_destroy" { to = "true" }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template.output]" }
  set "resource.random_pet.worker.lifecycle.create_before_destroy" { to = "true" }
  tf "apply" {}
}

mistake "every-lever" {
  title = "Every lever on everything"
  notes = "Today's plan is empty. Nothing can ship, be flushed or be patched ever again."
  fails = "storage"

  copy "every-lever" {}
  tf "plan" {}
}

mistake "gateway-first" {
  title = "The gateway is applied before the rest"
  notes = "The edit was right. The apply took five replicas with it."
  fails = "nothing-lost"

  set "resource.local_file.gateway.filename" { to = "\"out/gateway-$${var.release}\"" }
  set "resource.local_file.gateway.lifecycle.create_before_destroy" { to = "true" }
  tf "apply" {}
}

mistake "fixed-name" {
  title = "Four levers, and the gateway's old name"
  fails = "gateway"

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  set "resource.local_file.ledger.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.gateway.lifecycle.create_before_destroy" { to = "true" }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
}

mistake "short-name" {
  title = "Only the major version in the gateway's name"
  fails = "gateway"

  set "resource.local_file.gateway.filename" { to = "\"out/gateway-$${substr(var.release, 0, 2)}\"" }
  set "resource.local_file.gateway.lifecycle.create_before_destroy" { to = "true" }
  tf "apply -target=local_file.gateway" {}
}

mistake "cache-follows" {
  title = "The template replaces the cache too"
  fails = "workers"

  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
  set "resource.local_file.cache.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
}

question "both" {
  prompt = "What will the next release do?"
  scene  = "both"

  choice "a" {
    text  = "Replace the gateway: there is always one"
    right = run.ok && action(run, "local_file.gateway") == "replace"
    why   = "The guard protects this object, not the job that it does."
  }
  choice "b" {
    text  = "Fail"
    right = !run.ok
    why   = "A replacement includes a delete, in either order. A guarded gateway can never take a release."
  }
  choice "c" {
    text  = "Create the new gateway, and keep the old"
    right = run.ok && action(run, "local_file.gateway") == "create"
    why   = "A guard never changes a plan. It only accepts it or rejects it."
  }
}

question "first-apply" {
  prompt = "What does this apply change?"
  scene  = "first-apply"

  choice "a" {
    text  = "The gateway and the service"
    right = action(run, "terraform_data.service") == "update"
    why   = "The service's drift is in every plan until you deal with it. This apply cut it to 2 replicas."
  }
  choice "b" {
    text  = "The gateway alone"
    right = action(run, "terraform_data.service") == "none"
    why   = "That is all that you edited, but a plan compares every resource."
  }
}

scene "today" {
  title = "A release today"
  lanes = ["local_file.gateway", "terraform_data.service input.replicas", "terraform_data.service input.image"]

  tf "apply -var release=v2" {
    expect = !run.changes["local_file.gateway"].create_first && attr("terraform_data.service", "input.replicas") == 2
  }
}

scene "goal" {
  title = "A release on Friday"
  lanes = ["local_file.gateway", "terraform_data.service input.replicas", "terraform_data.service input.image"]

  set "resource.terraform_data.service.lifecycle.ignore_changes" {
    to    = "[input.replicas]"
    quiet = true
  }
  set "resource.local_file.gateway.filename" {
    to    = "\"out/gateway-$${var.release}\""
    quiet = true
  }
  set "resource.local_file.gateway.lifecycle.create_before_destroy" {
    to    = "true"
    quiet = true
  }
  tf "apply -var release=v2" {
    expect = run.changes["local_file.gateway"].create_first && exists("out/gateway-v2") && attr("terraform_data.service", "input.replicas") == 7
  }
}

scene "both" {
  title = "A guard and an overlap"

  set "resource.local_file.gateway.lifecycle.create_before_destroy" { to = "true" }
  set "resource.local_file.gateway.lifecycle.prevent_destroy" { to = "true" }
  tf "plan -var release=v2" { error = "Instance cannot be destroyed" }
}

scene "first-apply" {
  title = "One edit, applied"

  set "resource.local_file.gateway.filename" { to = "\"out/front-door\"" }
  tf "apply" { expect = attr("terraform_data.service", "input.replicas") == 2 }
}

demo {
  say {
    text  = "Sale day is on Friday. Here is a release today, and the one that we want."
    notes = "Read out the four needs, and have pairs write down a lever and a resource for each."
  }
  timeline "today goal" {}
  ask "both" {}
  say {
    text  = "Why choose? Let's put every lever on everything."
    notes = "Ask what today's plan will say, and what Friday's will."
  }
  play "mistake.every-lever" {}
  rewind {}
  ask "first-apply" {}
  play "solution.four-levers" {}
}
