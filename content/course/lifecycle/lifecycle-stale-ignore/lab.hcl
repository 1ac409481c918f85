grading = 2
minutes = 7

task = <<-EOT
  The code says `shop:1.5`, which has a security fix, but
  `terraform_data.service` still runs the old image. Make it run `shop:1.5`, and
  make sure that later images are applied too. Don't replace the service or
  `random_id.shop`. The service must keep its 7 replicas, and any number that the
  autoscaler picks later. End with an empty plan.
EOT

takeaway = <<-EOT
  If a change was merged and applied, but the real object did not change, search
  the code for `ignore_changes`. It can hide months of updates while every apply
  succeeds. Don't just delete it. Run a plan without it, and find out who should
  set each value that differs. Then ignore only what another system sets.
EOT

on_cloud = {
  "random_id.shop"         = "On a real cloud, this would be an id that other objects are built from, and a new one would change or replace each of them."
  "terraform_data.service" = "On a real cloud, this would be the running service: every replica would stop, and a new service would start with the number in the code, not the autoscaler's."
}

setup {
  copy "starter" {}
  tf "get" {}
  tf "apply -var replicas=7 -var image=shop:1.4" {}
}

probe "image" {
  title = "The next image"

  tf "plan -var image=shop:99" { values = true }
}

# The starter ignores all of input, so only a new object can take the autoscaler's number.
probe "scaled" {
  title = "The autoscaler moves to 11"

  use_code "start" {}
  tf "apply -var replicas=11 -replace=terraform_data.service" {}
  use_code "learner" {}
  tf "plan" { values = true }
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
    "What else did your apply change, besides the image?",
    "The old entry hid two differences, and one of them came from the autoscaler. Replacing the service also resets the replicas.",
    "Undo until there are 7 replicas again. Keep them ignored, and apply only a plan that changes nothing but the image.",
  ]
}

check "later-images" {
  title     = "A new image shows in the plan"
  condition = local.image_ships
  failure   = "`plan -var image=shop:99` should update the service to that image, but it would ${local.instead_of_shipping}."

  hints = [
    "Something tells Terraform not to update the image. Read the service's whole block.",
    "The entry ignores all of `input`, but another system sets only one part of it.",
    "Change `ignore_changes` so that it lists only the `replicas` field of `input`, written with a dot.",
  ]
}

check "shipped" {
  title     = "shop:1.5 is running; the plan is empty"
  condition = attr(local.service, "input.image") == "shop:1.5" && plan.empty
  failure   = "The service should run shop:1.5, but state says ${coalesce(attr(local.service, "input.image"), "nothing")}. You need to apply a plan that shows the new image."

  diagnosis {
    when    = attr(local.service, "input.image") == "shop:1.5"
    message = "shop:1.5 is running, but the plan is not empty: it would ${describe(plan)}."
  }

  hints = [
    "Run `state show terraform_data.service` to see which image is running.",
    "When the image is no longer ignored, it appears in the plan. You still have to apply that plan.",
    "Keep `var.image` at `shop:1.5`. Run `plan`, check that only the image changes, and apply.",
  ]
}

include "lifecycle-service" {
  rollout   = probe.image
  new_image = "shop:99"
}

unchanged "shop-kept" {
  title  = "The shop keeps its id"
  except = [local.service]

  hints = [
    "Did an apply change more than the service?",
    "A `random_id` gets a new value when it is replaced, and adding `keepers` to it replaces it.",
    "Undo until the shop has its first id again. Then edit only the service's `lifecycle` block.",
  ]
}

include "lifecycle-service-showcase" {}

solution "narrowed" {
  title = "Ignore only the replicas"
  notes = "The plan changes only the image. The new comment says who sets the replicas."

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  replace "main.tf" {
    old = "Keeps the plan quiet during the March incident."
    new = "The autoscaler owns the replica count."
  }
  tf "plan" {}
  tf "apply" {}
}

solution "shipped-first" {
  title = "Apply the image with today's number of replicas, and then ignore the replicas"

  remove "resource.terraform_data.service.lifecycle" {}
  tf "apply -var replicas=7" {}
  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
}

mistake "all-out" {
  title = "ignore_changes is removed completely"
  notes = "The security fix is applied, but the same apply removes five replicas."
  fails = "nothing-lost"

  remove "resource.terraform_data.service.lifecycle" {}
  tf "apply" {}
}

mistake "scaled-back-up" {
  title = "The service is scaled down and back up, and then the replicas are ignored"
  fails = "nothing-lost"

  remove "resource.terraform_data.service.lifecycle" {}
  tf "apply" {}
  tf "apply -var replicas=7" {}
  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
}

mistake "new-shop-id" {
  title = "The shop's id is also replaced"
  fails = "shop-kept"

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  tf "apply -replace=random_id.shop" {}
}

mistake "forced" {
  title = "The service is replaced, and the code is not changed"
  fails = "later-images"

  tf "apply -replace=terraform_data.service" {}
}

mistake "copied" {
  title = "ignore_changes is removed, and today's number is copied into the code"
  fails = "next-drift"

  remove "resource.terraform_data.service.lifecycle" {}
  set "variable.replicas.default" { to = "7" }
  tf "apply" {}
}

mistake "not-applied" {
  title = "The code is right, but it is never applied"
  fails = "shipped"

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
}

question "silent" {
  prompt = "The code says 1.3, and the gateway uses 1.0. What will the plan say?"
  scene  = "silent"

  choice "a" {
    text  = "1 to change"
    right = !run.empty
    why   = "It would say that if it compared the TLS version, but `ignore_changes` stops that."
  }
  choice "b" {
    text  = "No changes"
    right = run.empty && length(run.warnings) == 0
    why   = "`ignore_changes = all` also ignores the TLS version. Every plan for three weeks has been empty."
  }
  choice "c" {
    text  = "No changes, with a warning about the TLS version"
    right = run.empty && length(run.warnings) > 0
    why   = "Terraform never mentions a difference that it ignores."
  }
}

question "forced" {
  prompt = "Which values does the new gateway have?"
  scene  = "forced"

  choice "a" {
    text  = "TLS 1.0, and 40 blocked addresses"
    right = attr("terraform_data.gateway", "input.tls") == "1.0"
    why   = "Those values belonged to the old object, which has been destroyed."
  }
  choice "b" {
    text  = "TLS 1.3, and 40 blocked addresses"
    right = attr("terraform_data.gateway", "input.tls") == "1.3" && attr("terraform_data.gateway", "input.blocked") == 40
    why   = "A new object takes every value from the code, and the code blocks no addresses."
  }
  choice "c" {
    text  = "TLS 1.3, and no blocked addresses"
    right = attr("terraform_data.gateway", "input.tls") == "1.3" && attr("terraform_data.gateway", "input.blocked") == 0
    why   = "Terraform ignores nothing when it creates an object. You get the new TLS version, but you lose the tool's work."
  }
}

scene "silent" {
  title = "Today's plan"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply -var tls=1.0 -var blocked=40" { quiet = true }
  tf "plan" {
    expect = run.empty && length(run.warnings) == 0 && attr("terraform_data.gateway", "input.tls") == "1.0"
  }
}

scene "on-record" {
  title = "What state holds"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply -var tls=1.0 -var blocked=40" { quiet = true }
  tf "state show terraform_data.gateway" { expect = strcontains(run.output, "\"1.0\"") }
}

scene "forced" {
  title = "A forced replacement"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply -var tls=1.0 -var blocked=40" { quiet = true }
  tf "apply -replace=terraform_data.gateway" { expect = attr("terraform_data.gateway", "input.blocked") == 0 }
}

scene "still-hidden" {
  title = "The next change is hidden too"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply -var tls=1.0 -var blocked=40" { quiet = true }
  tf "apply -replace=terraform_data.gateway" {}
  tf "plan -var tls=1.4" { expect = run.empty }
}

scene "all-out" {
  title = "ignore_changes is removed"
  from  = "empty"
  lanes = ["terraform_data.gateway input.tls", "terraform_data.gateway input.blocked"]

  copy "example" { quiet = true }
  tf "apply -var tls=1.0 -var blocked=40" { quiet = true }
  remove "resource.terraform_data.gateway.lifecycle" {}
  tf "apply" {
    expect = attr("terraform_data.gateway", "input.blocked") == 0 && attr("terraform_data.gateway", "input.tls") == "1.3"
  }
}

scene "narrowed" {
  title = "Only blocked is ignored"
  from  = "empty"
  lanes = ["terraform_data.gateway input.tls", "terraform_data.gateway input.blocked"]

  copy "example" { quiet = true }
  tf "apply -var tls=1.0 -var blocked=40" { quiet = true }
  set "resource.terraform_data.gateway.lifecycle.ignore_changes" { to = "[input.blocked]" }
  tf "apply" {
    expect = attr("terraform_data.gateway", "input.blocked") == 40 && attr("terraform_data.gateway", "input.tls") == "1.3"
  }
}

scene "stamp" {
  title = "A timestamp no longer replaces the id"
  from  = "empty"

  copy "example" {}
  append "main.tf" {
    content = <<-EOT
      resource "random_id" "session" {
        byte_length = 4
        keepers     = { stamp = timestamp(), tls = var.tls }
      }
    EOT
  }
  tf "apply" {}
  tf "plan" { expect = action(run, "random_id.session") == "replace" }
  set "resource.random_id.session.lifecycle.ignore_changes" { to = "[keepers[\"stamp\"]]" }
  tf "plan" { expect = run.empty }
  tf "plan -var tls=1.4" { expect = action(run, "random_id.session") == "replace" }
}

scene "spellings" {
  title = "Entries from old code"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply -var tls=1.0 -var blocked=40" { quiet = true }
  set "resource.terraform_data.gateway.lifecycle.ignore_changes" { to = "[\"input\"]" }
  tf "plan" { expect = run.empty && warned_as(run, "quoted-reference") }
  set "resource.terraform_data.gateway.lifecycle.ignore_changes" { to = "[id]" }
  tf "plan" { expect = warned_as(run, "redundant-ignore") }
  set "resource.terraform_data.gateway.lifecycle.ignore_changes" { to = "[all]" }
  tf "plan" { error_kind = "unsupported-attribute" }
  set "resource.terraform_data.gateway.lifecycle.ignore_changes" { to = "all" }
  tf "plan" { expect = run.empty && length(run.warnings) == 0 }
}

demo {
  say {
    text  = "Three weeks ago, a change from TLS 1.0 to 1.3 was merged and applied. A scanner reports that the gateway still uses TLS 1.0."
    notes = "Ask where people would look first. The gateway has ignore_changes = all, because a security tool sets its blocked addresses."
  }
  ask "silent" {}
  play "scene.on-record" {}
  ask "forced" {}
  timeline "all-out narrowed" {}
  say {
    text  = "In the task, an old `ignore_changes = [input]` hides a security fix. First, we simply remove it."
    notes = "Show main.tf. Ask what else is in input."
  }
  play "mistake.all-out" {}
  rewind {}
  play "solution.narrowed" {}
}
