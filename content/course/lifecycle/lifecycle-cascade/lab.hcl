grading = 2
minutes = 6

task = <<-EOT
  From now on, a new `var.image` must replace every machine that boots from the
  launch template, and no other machine. Each `random_pet` in `main.tf` stands
  for a machine. Nothing may be replaced today, so test your change with
  `plan -var image=os-2`, and don't apply that plan. End with an empty plan.
EOT

takeaway = <<-EOT
  `replace_triggered_by` replaces a resource when another resource changes, such
  as instances when their launch template changes. Put it in the resource that
  must be replaced. List the whole other resource and not its `id`, because an
  update in place keeps the id. Adding it replaces nothing, if the listed
  resource already exists and is not changing.
EOT

on_cloud = {
  "terraform_data.template" = "On a real cloud, this would be the launch template, and no worker could be started from it while it was gone."
  "random_pet.worker"       = "On a real cloud, this would be a worker machine, and the job that it was running would be stopped."
  "random_pet.bastion"      = "On a real cloud, this would be the bastion host: every open session would end, and what was set up on it by hand would be gone."
}

probe "image" {
  title = "A new image"

  tf "plan -var image=os-99" {}
}

locals {
  workers      = ["random_pet.worker[0]", "random_pet.worker[1]"]
  left_running = [for w in local.workers : w if action(probe.image, w) != "replace"]

  # An image that was applied and taken back has replaced nothing, so only how the template ends up counts.
  same_template = survived("terraform_data.template") && attr("terraform_data.template", "input") == was("terraform_data.template", "input")
}

unchanged "nothing-today" {
  title  = "No machine is replaced today"
  except = ["terraform_data.template"]

  hints = [
    "What did your last apply replace, and why?",
    "A new argument, such as `keepers`, changes the object. A `lifecycle` setting does not.",
    "Undo, or reset, until the machines have their first names again. Then edit only a `lifecycle` block.",
  ]
}

check "nothing-pending" {
  title     = "The template is unchanged; the plan is empty"
  condition = local.same_template && plan.empty
  failure   = "Today's plan should be empty, but it would ${describe(plan)}. Only the next image should replace a machine."

  diagnosis {
    when    = !local.same_template
    message = "terraform_data.template should be the same object as at the start, with the input os-1, but it has changed or is no longer in state. Undo brings it back."
  }

  hints = [
    "Run `plan` without `-var`. What would it change, and why?",
    "`replace_triggered_by` alone changes no object, but any other edit may change one.",
    "Remove every edit except the workers' `lifecycle` block. If you applied a new image, undo that apply.",
  ]
}

check "workers-follow" {
  title     = "A new image replaces the right machines"
  condition = action(probe.image, "terraform_data.template") != "none" && length(local.left_running) == 0
  failure   = "A new image should change the template and replace both workers, but the plan would ${describe(probe.image)}."

  diagnosis {
    when    = action(probe.image, "terraform_data.template") == "update"
    message = "A new image should replace both workers. It would update the template, but not replace ${join(" or ", local.left_running)}."
  }

  hints = [
    "Which resource is out of date after the template changes? Your edit belongs in that block.",
    "`depends_on` only sets the order of the work. The template's `id` does not help either, because an update keeps it.",
    "In `random_pet.worker`, add a `lifecycle` block whose `replace_triggered_by` lists the whole template resource.",
  ]
}

check "bastion-stays" {
  title     = "A new image replaces no other machine"
  condition = managed("random_pet.bastion") && action(probe.image, "random_pet.bastion") == "none"
  failure   = "A new image should not change random_pet.bastion, but the plan would ${action(probe.image, "random_pet.bastion")} it. Look at its block."

  diagnosis {
    when    = !managed("random_pet.bastion")
    message = "random_pet.bastion should keep running, but state has nothing at that address. Undo brings it back."
  }

  hints = [
    "Does the bastion boot from the template? Read the comment above it.",
    "One replacement can trigger another. If the bastion lists the workers as its trigger, a new image replaces it too.",
    "Keep `random_pet.bastion` as it was, with no `lifecycle` block.",
  ]
}

showcase {
  title = "Apply a new machine image"
  lanes = ["terraform_data.template input", "random_pet.worker id", "random_pet.bastion id"]

  say { text = "The pipeline puts the image `os-99` into the template, with your code." }
  tf "apply -var image=os-99" {
    expect = (
      action(run, "random_pet.worker[0]") == "replace" &&
      action(run, "random_pet.worker[1]") == "replace" &&
      action(run, "random_pet.bastion") == "none"
    )
  }
  say { text = "Both workers were replaced, so they boot from the new image. The bastion was not changed, and its sessions stay open." }
}

solution "whole-resource" {
  title = "The template is the workers' trigger"
  notes = "The first plan shows what a new image would do. Today's apply changes nothing."

  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
  tf "plan -var image=os-2" {}
  tf "apply" {}
}

solution "one-attribute" {
  title = "The template's output is the trigger, and new workers are created first"

  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template.output]" }
  set "resource.random_pet.worker.lifecycle.create_before_destroy" { to = "true" }
}

solution "stale-watched" {
  title = "A new image is applied and reverted before the trigger is added"

  tf "apply -var image=os-2" {}
  tf "apply" {}
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
}

mistake "keepers" {
  title = "keepers is added and applied"
  notes = "This would work for the next image, but it has just replaced both workers for no reason."
  fails = "nothing-today"

  set "resource.random_pet.worker.keepers" { to = "{ image = terraform_data.template.output }" }
  tf "apply" {}
}

mistake "by-id" {
  title = "The template's id is the trigger"
  notes = "This looks right in a code review, but it never replaces a worker."
  fails = "workers-follow"

  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template.id]" }
}

mistake "keepers-pending" {
  title = "keepers is added, but not yet applied"
  fails = "nothing-pending"

  set "resource.random_pet.worker.keepers" { to = "{ image = terraform_data.template.output }" }
}

mistake "bastion-too" {
  title = "The bastion also has the trigger"
  fails = "bastion-stays"

  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
  set "resource.random_pet.bastion.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
}

question "depends-on" {
  prompt = "The log level changes. What will the plan do with the app?"
  scene  = "depends-on"

  choice "a" {
    text  = "Replace it, after it has updated the settings"
    right = action(run, "random_id.app") == "replace"
    why   = "`depends_on` sets the order of the work. It never causes a change."
  }
  choice "b" {
    text  = "Update it in place"
    right = action(run, "random_id.app") == "update"
    why   = "None of the app's arguments has changed, so there is nothing to update."
  }
  choice "c" {
    text  = "Nothing"
    right = action(run, "random_id.app") == "none"
    why   = "`depends_on` only sets the order of the work, and the app needs no work."
  }
}

question "by-id" {
  prompt = "The log level changes. What will the plan do?"
  scene  = "by-id"

  choice "a" {
    text  = "Update the settings, and nothing else"
    right = run.ok && action(run, "random_id.app") == "none"
    why   = "The settings are updated in place, so their `id` does not change."
  }
  choice "b" {
    text  = "Update the settings, and replace the app"
    right = action(run, "random_id.app") == "replace"
    why   = "That would happen only if the settings were replaced and got a new `id`."
  }
  choice "c" {
    text  = "Fail, because only whole resources can be listed"
    right = !run.ok
    why   = "An attribute is allowed, so this mistake causes no error."
  }
}

question "adding" {
  prompt = "The settings have not changed. What will the plan do?"
  scene  = "adding"

  choice "a" {
    text  = "Replace the app once, so that it has the current settings"
    right = action(run, "random_id.app") == "replace"
    why   = "Terraform does not know which settings the app read. To replace it once, use `-replace`."
  }
  choice "b" {
    text  = "Nothing"
    right = run.empty
    why   = "The trigger exists, and this plan does not change it, so nothing is replaced."
  }
  choice "c" {
    text  = "Update the app, to record the trigger"
    right = action(run, "random_id.app") == "update"
    why   = "The trigger is not stored on the app. Terraform reads it from the code."
  }
}

scene "depends-on" {
  title = "The app has depends_on"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.app.depends_on" { to = "[terraform_data.settings]" }
  tf "plan -var log_level=debug" { expect = same(keys(run.actions), ["terraform_data.settings"]) }
}

scene "stale" {
  title = "Without a trigger"
  from  = "empty"
  lanes = ["terraform_data.settings input", "random_id.app"]

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  tf "apply -var log_level=debug" { expect = same(run.order, ["update terraform_data.settings"]) }
}

scene "cascade" {
  title = "With replace_triggered_by"
  from  = "empty"
  lanes = ["terraform_data.settings input", "random_id.app"]

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.app.lifecycle.replace_triggered_by" { to = "[terraform_data.settings]" }
  tf "apply -var log_level=debug" {
    expect = (
      run.changes["random_id.app"].reason == "replace_by_triggers" &&
      index(run.order, "delete random_id.app") < index(run.order, "create random_id.app")
    )
  }
}

scene "reason" {
  title = "The plan gives its reason"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.app.lifecycle.replace_triggered_by" { to = "[terraform_data.settings]" }
  tf "plan -var log_level=debug" {
    raw    = true
    expect = strcontains(run.output, "due to changes in replace_triggered_by")
  }
}

scene "by-id" {
  title = "The id is the trigger"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.app.lifecycle.replace_triggered_by" { to = "[terraform_data.settings.id]" }
  tf "plan -var log_level=debug" { expect = same(keys(run.actions), ["terraform_data.settings"]) }
}

scene "by-attribute" {
  title = "An attribute that changes is the trigger"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.app.lifecycle.replace_triggered_by" { to = "[terraform_data.settings.input]" }
  tf "plan -var log_level=debug" { expect = action(run, "random_id.app") == "replace" }
  set "resource.random_id.app.lifecycle.replace_triggered_by" { to = "[terraform_data.settings.output]" }
  tf "plan -var log_level=debug" { expect = action(run, "random_id.app") == "replace" }
}

scene "adding" {
  title = "replace_triggered_by, and no other change"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.app.lifecycle.replace_triggered_by" { to = "[terraform_data.settings]" }
  tf "plan" { expect = run.empty }
}

scene "keepers" {
  title = "Adding keepers"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.app.keepers" { to = "{ log_level = var.log_level }" }
  tf "plan" { expect = action(run, "random_id.app") == "replace" }
}

scene "replaced" {
  title = "The trigger is replaced, and so is every instance"
  from  = "empty"

  copy "example" {}
  set "resource.random_id.app.count" { to = "2" }
  set "resource.random_id.app.lifecycle.replace_triggered_by" { to = "[terraform_data.settings]" }
  tf "apply" {}
  tf "plan -replace=terraform_data.settings" {
    expect = action(run, "random_id.app[0]") == "replace" && action(run, "random_id.app[1]") == "replace"
  }
}

scene "vanished" {
  title = "The trigger is missing from state, and is created again"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.app.lifecycle.replace_triggered_by" { to = "[terraform_data.settings]" }
  tf "state rm terraform_data.settings" {}
  tf "plan -var log_level=debug" {
    expect = alltrue([
      action(run, "terraform_data.settings") == "create",
      action(run, "random_id.app") == (engine.tofu && since("1.12") ? "replace" : "none"),
    ])
  }
}

demo {
  say {
    text  = "An app reads its settings only when it starts. When the settings change, the app keeps running with the old ones."
    notes = "A random id stands for the app, so a new id means a newly started app."
  }
  ask "depends-on" {}
  timeline "stale cascade" {}
  say {
    text  = "In the task, workers boot from a launch template. First, we list the template's `id` as their trigger."
    notes = "Show main.tf. Ask who would approve this in a code review."
  }
  play "mistake.by-id" {}
  rewind {}
  play "solution.whole-resource" {}
}
