grading = 2
minutes = 8

task = <<-EOT
  An autoscaler decides how many replicas `terraform_data.service` has. Terraform
  must keep today's 7, and any number that the autoscaler picks later. A new
  `var.image` must still be applied, without changing the replicas. Keep
  everything else as it is, and end with an empty plan. Be careful: an apply of
  the code as it is now would reduce the service to 2 replicas.
EOT

takeaway = <<-EOT
  Use `ignore_changes` when another system is meant to set a value, such as an
  autoscaled count or a tag from a billing tool. List only that value: write
  `name.key` for an object, and `name["key"]` for a map. Add a comment that says
  who sets it. You also get an empty plan if you ignore too much, so check that a
  change to another value still appears in the plan.
EOT

on_cloud = {
  "random_id.shop"         = "On a real cloud, this would be an id that other objects are built from, and a new one would change or replace each of them."
  "terraform_data.service" = "On a real cloud, this would be the running service: every replica would stop, and a new service would start with the number in the code, not the autoscaler's."
  "local_file.banner"      = "On a real cloud, this would be the shop's welcome page, and visitors couldn't load it while it was gone."
}

setup {
  copy "starter" {}
  tf "get" {}
  tf "apply -var replicas=7" {}
}

probe "image" {
  title = "A new image"

  tf "plan -var image=shop:99" { values = true }
}

# The starter's code has no ignore_changes, so an apply of it can play the autoscaler.
probe "scaled" {
  title = "The autoscaler moves to 11"

  use_code "start" {}
  tf "apply -var replicas=11" {}
  use_code "learner" {}
  tf "plan" { values = true }
}

check "replicas-kept" {
  title     = "The service still has its 7 replicas"
  condition = survived(local.service) && local.replicas_kept
  failure   = "The service should still have the autoscaler's 7 replicas, but state says ${coalesce(local.replicas, "nothing about them")}. Undo brings them back."

  diagnosis {
    when    = !survived(local.service)
    message = "terraform_data.service should be the same service as at the start, but the original is no longer at that address in state. Undo brings it back."
  }

  hints = [
    "Did you apply while the plan still showed a change to the replicas?",
    "`ignore_changes` keeps the value that the object has now. It can't restore a value that an apply has overwritten.",
    "Undo until there are 7 replicas again. Then add `ignore_changes`, and read the plan before you apply.",
  ]
}

locals {
  # A learner may edit the banner on disk, and an apply writes it again, so only how it ends up counts.
  same_banner = managed("local_file.banner") && try(disk["out/banner.txt"] == baseline.disk["out/banner.txt"], false)
}

check "settled" {
  title     = "The banner is unchanged; the plan is empty"
  condition = plan.empty && local.same_banner
  failure   = "The plan should be empty, but it would ${describe(plan)}. Before you apply it, read which values would change."

  diagnosis {
    when    = plan.empty
    message = "local_file.banner should be as it was at the start, but it is no longer in state, or out/banner.txt has changed. Undo brings it back."
  }

  hints = [
    "Run `plan`, and find the value on which Terraform and the autoscaler disagree.",
    "A `lifecycle` block can list the values that Terraform should not update after it has created the object.",
    "In the service, set `ignore_changes` to a list with one path: the attribute `input`, then a dot, then the name of the field.",
  ]
}

check "image-ships" {
  title     = "A new image changes only the image"
  condition = local.image_ships && local.rollout_replicas == local.replicas
  failure   = "`plan -var image=shop:99` should update the service to that image, but it would ${local.instead_of_shipping}."

  diagnosis {
    when    = local.image_ships
    message = "A new image should not change the replicas, but the same apply would set them to ${coalesce(local.rollout_replicas, "another value")}."
  }

  hints = [
    "Run `plan -var image=shop:1.5`. Exactly one value should change.",
    "`all` and `input` both include the image. `input` is an object, so a key in brackets also ignores all of it.",
    "Ignore only the `replicas` field of `input`, and write it with a dot.",
  ]
}

include "lifecycle-service" {
  rollout   = probe.image
  new_image = "shop:99"
}

unchanged "others-untouched" {
  except = [local.service, "local_file.banner"]

  hints = [
    "Did an apply change more than the service?",
    "This task needs no change to the shop's id.",
    "Undo until this check passes. Then edit only the service's `lifecycle` block.",
  ]
}

include "lifecycle-service-showcase" {}

solution "one-field" {
  title = "Ignore only the replicas"
  notes = "The first plan is empty, and the second changes only the image. The second plan is the real test."

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  tf "plan" {}
  tf "plan -var image=shop:1.5" {}
  tf "apply" {}
}

solution "image-shipped" {
  title = "ignore_changes, tested with a real image"

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  set "variable.image.default" { to = "\"shop:1.5\"" }
  tf "apply" {}
}

solution "banner-edited" {
  title = "The banner is also edited by hand, and an apply restores it"

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  write "out/banner.txt" { content = "Closed for stocktaking.\n" }
  tf "apply" {}
}

mistake "all" {
  title = "Everything is ignored"
  notes = "The plan is empty, and it will stay empty whatever you change."
  fails = "image-ships"

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "all" }
}

mistake "brackets" {
  title = "Brackets on an object"
  fails = "image-ships"

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input[\"replicas\"]]" }
}

mistake "copied" {
  title = "Today's number is copied into the code"
  notes = "The plan is empty today. The check changes the number of replicas again, on a copy."
  fails = "next-drift"

  set "variable.replicas.default" { to = "7" }
  tf "plan" {}
}

mistake "applied-over" {
  title = "Applied first, ignored afterwards"
  fails = "replicas-kept"

  tf "apply" {}
  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
}

mistake "scaled-back-up" {
  title = "Scaled down, scaled back up, and then ignored"
  fails = "replicas-kept"

  tf "apply" {}
  tf "apply -var replicas=7" {}
  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
}

mistake "new-shop-id" {
  title = "The shop's id is also replaced"
  fails = "others-untouched"

  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  tf "apply -replace=random_id.shop" {}
}

question "drift" {
  prompt = "Nobody has changed the code. What will the plan do?"
  scene  = "drift"

  choice "a" {
    text  = "Nothing, because the code has not changed"
    right = run.empty
    why   = "A plan compares the code with the real object, and not with the previous code. It sets the size back to 20."
  }
  choice "b" {
    text  = "Fail, and report the drift"
    right = !run.ok
    why   = "Drift is not an error. It is a difference that Terraform removes, so the size goes back to 20."
  }
  choice "c" {
    text  = "Set the size of the disk back to 20"
    right = action(run, "terraform_data.database") == "update"
    why   = "Terraform makes the object match the code. Every apply would do this, even one for an unrelated change."
  }
}

question "whole-input" {
  prompt = "Later, you ask for a faster disk. What will the plan do?"
  scene  = "whole-input"

  choice "a" {
    text  = "Nothing, with no warning"
    right = run.empty && length(run.warnings) == 0
    why   = "The speed is also part of `disk`, so your change is never applied."
  }
  choice "b" {
    text  = "Change the speed, because only drift is ignored"
    right = action(run, "terraform_data.database") == "update"
    why   = "`ignore_changes` also ignores the changes that you make in the code."
  }
  choice "c" {
    text  = "Nothing, but it warns that your change is ignored"
    right = run.empty && length(run.warnings) > 0
    why   = "There is no warning. The plan only says \"No changes\"."
  }
}

question "brackets" {
  prompt = "You ask for a faster disk. What will the plan change?"
  scene  = "brackets"

  choice "a" {
    text  = "Only the speed"
    right = try(run.changes["terraform_data.database"].after.input.disk.size, 0) == 50
    why   = "The code seems to say so. But on an object, a key in brackets makes Terraform ignore the whole object."
  }
  choice "b" {
    text  = "Nothing"
    right = run.empty
    why   = "On an object, a key in brackets makes Terraform ignore the whole object, which here is all of `disk`."
  }
  choice "c" {
    text  = "The speed and the size"
    right = try(run.changes["terraform_data.database"].after.input.disk.size, 0) == 20
    why   = "Terraform ignores too much here, and not too little. It ignores all of `disk`."
  }
}

question "on-disk" {
  prompt = "What does the file say after the apply?"
  scene  = "on-disk"

  choice "a" {
    text  = "\"We are closed.\""
    right = run.disk["out/notice.txt"] != "We are open."
    why   = "`ignore_changes` stops only updates, and this apply creates the file."
  }
  choice "b" {
    text  = "\"We are open.\""
    right = run.disk["out/notice.txt"] == "We are open."
    why   = "This provider reports an edited file as missing, so Terraform creates it again from the code."
  }
}

scene "drift" {
  title = "A plan after the disk has grown"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply -var size=50" { quiet = true }
  tf "plan" { expect = run.changes["terraform_data.database"].after.input.disk.size == 20 }
}

scene "whole-input" {
  title = "The whole disk is ignored"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply -var size=50" { quiet = true }
  set "resource.terraform_data.database.lifecycle.ignore_changes" { to = "[input.disk]" }
  tf "plan -var speed=fast" { expect = run.empty && length(run.warnings) == 0 }
}

scene "all" {
  title = "Everything is ignored"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply -var size=50" { quiet = true }
  set "resource.terraform_data.database.lifecycle.ignore_changes" { to = "all" }
  tf "plan -var speed=fast" { expect = run.empty }
}

scene "wide" {
  title = "Ignoring input.disk"
  from  = "empty"
  lanes = ["terraform_data.database input.disk.size", "terraform_data.database input.disk.speed"]

  copy "example" { quiet = true }
  tf "apply -var size=50" { quiet = true }
  set "resource.terraform_data.database.lifecycle.ignore_changes" { to = "[input.disk]" }
  tf "apply -var speed=fast" { expect = attr("terraform_data.database", "input.disk.speed") == "slow" }
}

scene "narrow" {
  title = "Ignoring input.disk.size"
  from  = "empty"
  lanes = ["terraform_data.database input.disk.size", "terraform_data.database input.disk.speed"]

  copy "example" { quiet = true }
  tf "apply -var size=50" { quiet = true }
  set "resource.terraform_data.database.lifecycle.ignore_changes" { to = "[input.disk.size]" }
  tf "apply -var speed=fast" {
    expect = attr("terraform_data.database", "input.disk.speed") == "fast" && attr("terraform_data.database", "input.disk.size") == 50
  }
}

scene "brackets" {
  title = "Brackets on an object"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply -var size=50" { quiet = true }
  set "resource.terraform_data.database.lifecycle.ignore_changes" { to = "[input.disk[\"size\"]]" }
  tf "plan -var speed=fast" { expect = run.empty && length(run.warnings) == 0 }
}

scene "map" {
  title = "Dots and brackets on a map"
  from  = "empty"

  copy "example" {}
  set "resource.terraform_data.database.input" { to = "tomap({ size = var.size, speed = var.speed })" }
  tf "apply -var size=50" {}
  set "resource.terraform_data.database.lifecycle.ignore_changes" { to = "[input[\"size\"]]" }
  tf "plan -var speed=fast" {
    expect = jsonencode(run.changes["terraform_data.database"].after.input) == jsonencode({ size = "50", speed = "fast" })
  }
  set "resource.terraform_data.database.lifecycle.ignore_changes" { to = "[input.size]" }
  tf "plan" {
    expect = run.changes["terraform_data.database"].after.input.size == "20" && length(run.warnings) == 0
  }
}

scene "on-disk" {
  title = "A file is edited by hand"
  from  = "empty"

  copy "notice" { quiet = true }
  tf "apply" { quiet = true }
  write "out/notice.txt" { content = "We are closed." }
  set "resource.local_file.notice.lifecycle.ignore_changes" { to = "[content]" }
  tf "apply" { expect = action(run, "local_file.notice") == "create" }
}

scene "mode" {
  title = "A second resource writes the same bytes with another mode, as chmod would"
  from  = "empty"

  copy "notice" {}
  tf "apply" {}
  delete "out/notice.txt" {}
  append "main.tf" {
    content = <<-EOT
      resource "local_file" "chmod" {
        filename        = "out/notice.txt"
        content         = "We are open."
        file_permission = "0600"
      }
    EOT
  }
  tf "apply -target=local_file.chmod" {}
  tf "plan" { expect = action(run, "local_file.notice") == "none" }
}

demo {
  say {
    text  = "The code gives a database a disk of 20 GB. The cloud has since made that disk larger, and it now has 50 GB."
    notes = "An earlier apply with another value stands for the cloud. On a real cloud, the refresh before the plan would find the new size."
  }
  ask "drift" {}
  ask "whole-input" {}
  timeline "wide narrow" {}
  say {
    text  = "In the task, the code says 2 replicas, and an autoscaler has raised that to 7. First, we simply write 7 in the code."
    notes = "Show main.tf. Ask how long that number will stay right."
  }
  play "mistake.copied" {}
  rewind {}
  play "solution.one-field" {}
}
