grading = 2
minutes = 20

task = <<-EOT
  1. No plan may destroy the `ledger`. The `cache` must still be replaceable.
  2. The `service` keeps the number of replicas that the autoscaler picks
     (7 today), and still gets each new `var.release`.
  3. A `gateway` exists at every moment of a release, and after it.
  4. A new `var.image` replaces both `worker` machines, and nothing else.
     A new release does not change the workers.

  Only the gateway may be replaced today. End with an empty plan.
EOT

takeaway = <<-EOT
  Put each `lifecycle` argument only on the resource that needs it. Use
  `prevent_destroy` for data, and `ignore_changes` for a value that another system
  sets. Use `create_before_destroy`, with a changing name, for objects that get
  traffic. Use `replace_triggered_by` for objects that read their settings only
  once. An ordinary plan shows none of these arguments, so test each with
  `plan -replace` or `plan -var`.
EOT

on_cloud = {
  "random_id.shop"          = "On a real cloud, this would be an id that other objects are built from, and a new one would change or replace each of them."
  "local_file.ledger"       = "On a real cloud, this would be the payments database, and every payment record would be gone unless you had a backup."
  "local_file.cache"        = "On a real cloud, this would be a cache: nothing would be lost that can't be computed again."
  "local_file.gateway"      = "On a real cloud, this would be the gateway, and requests would fail unless another one was already up."
  "terraform_data.service"  = "On a real cloud, this would be the running service: every replica would stop, and a new service would start with the number in the code, not the autoscaler's."
  "terraform_data.template" = "On a real cloud, this would be the launch template, and no worker could be started from it while it was gone."
  "random_pet.worker"       = "On a real cloud, this would be a worker machine, and the job that it was running would be stopped."
}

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

# The starter's code has no ignore_changes, so an apply of it can play the autoscaler.
probe "scaled" {
  title = "The autoscaler moves to 11"

  use_code "start" {}
  tf "apply -var replicas=11 -target=terraform_data.service" {}
  use_code "learner" {}
  tf "plan" { values = true }
}

locals {
  workers = ["random_pet.worker[0]", "random_pet.worker[1]"]
  others  = ["local_file.ledger", "local_file.cache", "local_file.gateway", local.service]
  gateway = try(probe.release.changes["local_file.gateway"], null)

  # A name that is unknown until apply is absent from the plan, and counts as new.
  new_name = try(local.gateway.after.filename != local.gateway.before.filename, true)

  # Addresses are looked for only after a prevent_destroy error, so that tflab shows any other error that names one.
  protected = [
    for address in(failed_as(probe.storage, "prevent-destroy") ? ["local_file.ledger", "local_file.cache"] : []) :
    address if failed_with(probe.storage, address)
  ]

  missed_by_image = [for w in local.workers : w if action(probe.image, w) != "replace"]
  hit_by_image    = [for address in local.others : address if action(probe.image, address) != action(plan, address)]
  hit_by_release  = [for w in local.workers : w if action(probe.release, w) != "none"]
}

check "nothing-lost" {
  title     = "The service is kept, with its 7 replicas"
  condition = survived(local.service) && local.replicas_kept
  failure   = "The service should still have the autoscaler's 7 replicas, but state says ${coalesce(local.replicas, "nothing about them")}. Undo brings them back."

  diagnosis {
    when    = !survived(local.service)
    message = "terraform_data.service should be the same service as at the start, but the original is no longer at that address in state. Undo brings it back."
  }

  hints = [
    "What else was in the plan that you applied?",
    "Until the replicas are ignored, every apply sets them to 2, even an apply that you run for another reason.",
    "Undo until this check passes. Fix the service first, and then apply only a plan that changes nothing but the gateway.",
  ]
}

# The template may be updated, since that replaces nothing by itself.
unchanged "others-untouched" {
  title  = "Storage and the workers are unchanged"
  except = ["local_file.gateway", local.service, "terraform_data.template"]

  hints = [
    "What else was in the plan that you applied?",
    "Only the gateway may be replaced today. Test the other requirements with `plan`, and not with `apply`.",
    "Undo until this check passes. Apply only a plan that changes nothing but the gateway.",
  ]
}

check "storage" {
  title     = "The ledger is protected; the cache is not"
  condition = same(local.protected, ["local_file.ledger"])
  failure   = "prevent_destroy should refuse `plan -replace=local_file.ledger`, but it raised no error for the ledger."

  diagnosis {
    when    = contains(local.protected, "local_file.cache")
    message = "It should still be possible to replace local_file.cache, but prevent_destroy refuses that plan."
  }

  hints = [
    "Which of the two files can't be created again?",
    "One `lifecycle` argument makes Terraform refuse to destroy an object. It protects only the resource whose block it is in.",
    "Set `prevent_destroy = true` on `local_file.ledger`, and on nothing else.",
  ]
}

check "service" {
  title     = "A release is applied and keeps the replicas"
  condition = local.image_ships && local.rollout_replicas == local.replicas
  failure   = "Release v1.99 should update the image of terraform_data.service to shop:v1.99, but it would ${local.instead_of_shipping}."

  diagnosis {
    when    = local.image_ships
    message = "A new release should not change the service's replicas, but it would set them to ${coalesce(local.rollout_replicas, "another value")}."
  }

  hints = [
    "Run `plan -var release=v2`. Exactly one value of the service should change.",
    "Another system sets one field of `input`. Terraform should ignore that field, and no other.",
    "Put the `replicas` field of `input` in the service's `ignore_changes`, written with a dot.",
  ]
}

include "lifecycle-service" {
  rollout   = probe.release
  new_image = "shop:v1.99"
}

check "gateway" {
  title     = "A gateway exists throughout a release"
  condition = try(local.gateway.create_first, false) && local.new_name
  failure   = "The gateway of release v1.99 should have a new name, but it would also be ${local.gateway.before.filename}. Destroying the old gateway would then delete the new gateway's file."

  diagnosis {
    when    = action(probe.release, "local_file.gateway") != "replace"
    message = "A new release should replace local_file.gateway, but it would not. Try `plan -var release=v2`."
  }
  diagnosis {
    when    = local.gateway.forgets_old
    message = "A release should destroy the old gateway last. Instead, it would drop that gateway from state and leave it running."
  }
  diagnosis {
    when    = !local.gateway.create_first
    message = "A release should create the new gateway first, but it would destroy the old one first. Look for -/+ in `plan -var release=v2`."
  }

  hints = [
    "This requirement needs two edits. In `plan -var release=v2`, look at the order and at the filenames.",
    "The new gateway must be created first, and two gateways can't have the same name.",
    "Set `create_before_destroy = true` on the gateway, put the whole of `var.release` in its `filename`, and apply.",
  ]
}

check "workers" {
  title     = "A new image replaces only the workers"
  condition = length(concat(local.missed_by_image, local.hit_by_image, local.hit_by_release)) == 0
  failure   = "A release with no new image should not change the workers, but its plan would change ${join(" and ", local.hit_by_release)}."

  diagnosis {
    when    = length(local.missed_by_image) > 0
    message = "A new image should replace both workers, but it would not replace ${join(" or ", local.missed_by_image)}. Try `plan -var image=os-2`."
  }
  diagnosis {
    when    = length(local.hit_by_image) > 0
    message = "A new image should replace only the workers, but it would also change ${join(", ", local.hit_by_image)}."
  }

  hints = [
    "Run `plan -var image=os-2`. Which resources should that plan change?",
    "No argument of the workers changes, so they need the template as a trigger. The template's `id` does not change in an update.",
    "List `terraform_data.template` in `replace_triggered_by` on the workers, and on no other resource.",
  ]
}

check "applied" {
  title     = "The code is applied; the plan is empty"
  condition = plan.empty && managed("local_file.gateway") && survived("terraform_data.template")
  failure   = "The plan should be empty, but it would ${describe(plan)}. Apply it only when it changes nothing but the gateway."

  diagnosis {
    when    = !managed("local_file.gateway")
    message = "State should hold local_file.gateway, but it has nothing at that address."
  }
  diagnosis {
    when    = !survived("terraform_data.template")
    message = "Only the gateway may be replaced today, but the original terraform_data.template is no longer at that address in state. Undo brings it back."
  }

  hints = [
    "Run `plan`, and read all of it.",
    "The `lifecycle` arguments need no apply, but a new name for the gateway does.",
    "When the plan shows only the gateway, with `+/-`, apply it.",
  ]
}

showcase {
  title = "A week in production"
  lanes = ["local_file.gateway filename", "terraform_data.service input.replicas", "random_pet.worker id", "local_file.ledger"]

  say { text = "On Monday, the pipeline applies a release. For a moment both gateways exist, and the service keeps its 7 replicas." }
  tf "apply -var release=v1.99" {
    expect = (
      index(run.order, "create local_file.gateway") < index(run.order, "delete local_file.gateway") &&
      tostring(attr("terraform_data.service", "input.replicas")) == "7" &&
      action(run, "random_pet.worker[0]") == "none"
    )
  }
  say { text = "On Wednesday the workers get a new machine image." }
  tf "apply -var release=v1.99 -var image=os-99" {
    expect = (
      action(run, "random_pet.worker[0]") == "replace" &&
      action(run, "random_pet.worker[1]") == "replace" &&
      action(run, "local_file.gateway") == "none"
    )
  }
  say { text = "On Friday, someone wants to replace the cache, but types the ledger's address by mistake." }
  tf "apply -var release=v1.99 -var image=os-99 -replace=local_file.ledger" {
    error_kind = "prevent-destroy"
    expect     = intact("out/ledger.db")
  }
  say { text = "The release had no downtime, both workers were replaced, and the ledger is intact." }
}

solution "four-levers" {
  title = "Each argument is on the resource that needs it"
  notes = "Today's plan has one change: the gateway gets its new name, and the new one is created first."

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  set "resource.local_file.ledger.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.gateway.filename" { to = "\"out/gateway-$${var.release}\"" }
  set "resource.local_file.gateway.lifecycle.create_before_destroy" { to = "true" }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
  tf "plan" {}
  tf "apply" {}
}

solution "hashed-name" {
  title = "The gateway's name has a hash, and new workers are created first"

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  set "resource.local_file.ledger.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.gateway.filename" { to = "\"out/gw-$${substr(sha1(var.release), 0, 8)}\"" }
  set "resource.local_file.gateway.lifecycle.create_before_destroy" { to = "true" }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template.output]" }
  set "resource.random_pet.worker.lifecycle.create_before_destroy" { to = "true" }
  tf "apply" {}
}

mistake "every-lever" {
  title = "All four arguments are on every resource"
  notes = "Today's plan is empty. But no release is applied any more, and nothing can be replaced."
  fails = "storage"

  copy "every-lever" {}
  tf "plan" {}
}

mistake "gateway-first" {
  title = "The gateway is applied before the rest"
  notes = "The edit was right, but the same apply removed five replicas."
  fails = "nothing-lost"

  set "resource.local_file.gateway.filename" { to = "\"out/gateway-$${var.release}\"" }
  set "resource.local_file.gateway.lifecycle.create_before_destroy" { to = "true" }
  tf "apply" {}
}

mistake "short-name" {
  title = "Only the major version in the gateway's name"
  fails = "gateway"

  set "resource.local_file.gateway.filename" { to = "\"out/gateway-$${substr(var.release, 0, 2)}\"" }
  set "resource.local_file.gateway.lifecycle.create_before_destroy" { to = "true" }
  tf "apply -target=local_file.gateway" {}
}

mistake "whole-input" {
  title = "The gateway is right, and the service ignores all of its input"
  fails = "service"

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input]" }
  set "resource.local_file.gateway.filename" { to = "\"out/gateway-$${var.release}\"" }
  set "resource.local_file.gateway.lifecycle.create_before_destroy" { to = "true" }
  tf "apply" {}
}

mistake "ledger-replaced" {
  title = "The ledger is replaced, and then protected"
  fails = "others-untouched"

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  tf "apply -replace=local_file.ledger" {}
  set "resource.local_file.ledger.lifecycle.prevent_destroy" { to = "true" }
}

mistake "cache-follows" {
  title = "The template replaces the cache too"
  fails = "workers"

  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
  set "resource.local_file.cache.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
}

question "both" {
  prompt = "What will the plan for the next build do?"
  scene  = "both"

  choice "a" {
    text  = "Replace the relay, because there is always one relay"
    right = run.ok && action(run, "local_file.relay") == "replace"
    why   = "`prevent_destroy` protects this object, even if another one replaces it."
  }
  choice "b" {
    text  = "Fail with an error"
    right = !run.ok
    why   = "A replacement destroys the old object, in either order. With `prevent_destroy`, the relay can never get a new build."
  }
  choice "c" {
    text  = "Create the new relay, and keep the old one"
    right = run.ok && action(run, "local_file.relay") == "create"
    why   = "`prevent_destroy` never changes a plan. It only accepts or refuses it."
  }
}

question "first-apply" {
  prompt = "What does this apply change?"
  scene  = "first-apply"

  choice "a" {
    text  = "The relay and the mailbox"
    right = action(run, "terraform_data.mailbox") == "update"
    why   = "The drift is in every plan, so this apply set the quota back to 10 GB."
  }
  choice "b" {
    text  = "Only the relay"
    right = action(run, "terraform_data.mailbox") == "none"
    why   = "You edited only the relay, but a plan compares every resource with the code."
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
  title = "A release after the task"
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
  title = "prevent_destroy together with create_before_destroy"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.local_file.relay.lifecycle.create_before_destroy" { to = "true" }
  set "resource.local_file.relay.lifecycle.prevent_destroy" { to = "true" }
  tf "plan -var build=2" { error_kind = "prevent-destroy" }
}

scene "first-apply" {
  title = "One edit is applied"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply -var quota=25" { quiet = true }
  set "resource.local_file.relay.content" { to = "\"mail relay with a spam filter\"" }
  tf "apply" { expect = attr("terraform_data.mailbox", "input.quota") == 10 }
}

demo {
  say {
    text  = "First, two questions about a mail system. Each new build replaces its relay. A billing system has raised its mailbox's quota from 10 GB to 25 GB."
    notes = "Both mistakes are easy to make in the task too."
  }
  ask "both" {}
  ask "first-apply" {}
  say {
    text  = "The shop has a big sale on Friday. Here is a release today, beside the release that we want."
    notes = "Read out the four needs. Ask people to write down, in pairs, one argument and one resource for each need."
  }
  timeline "today goal" {}
  say {
    text  = "First, we avoid choosing, and put all four arguments on every resource."
    notes = "Ask what today's plan will say, and what Friday's plan will say."
  }
  play "mistake.every-lever" {}
  rewind {}
  play "solution.four-levers" {}
}
