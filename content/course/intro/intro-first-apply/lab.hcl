grading = 2
minutes = 3

task = <<-EOT
  Maintenance is over, but `out/status.txt` still says `maintenance`. Make
  Terraform write `online` to that file instead. When you finish, the code,
  the state and the file must all say `online`. Do not rename any resource,
  and do not change the other resources.
EOT

takeaway = <<-EOT
  Editing the code does not change any real object, and a plan only shows what
  would change. Only an apply changes the real objects and records them in
  state. If you edit a managed object by hand, the next apply can overwrite your
  edit. A real cloud has no undo, so read the plan before every apply.
EOT

on_cloud = {
  "random_id.batch"    = "On a real cloud, this would be an id that other objects use. A new id would change or replace each of those objects."
  "local_file.status"  = "On a real cloud, this would be a status page. Visitors could not load it until the new page was created."
  "local_file.release" = "On a real cloud, this would be the record of which release is live. Programs that read it would fail until it was created again."
}

# A plan against the workspace says nothing about a file that won't change.
probe "fresh" {
  title = "What the code writes in an empty folder"
  from  = "empty"

  tf "plan" { values = true }
}

locals {
  in_code  = try(trimspace(probe.fresh.changes["local_file.status"].after.content), null)
  in_state = try(trimspace(attr("local_file.status", "content")), null)
  on_disk  = try(trimspace(disk["out/status.txt"]), null)

  release_as_it_was = try(
    disk["out/release.txt"] == baseline.disk["out/release.txt"] &&
    state.resources["local_file.release"] == baseline.state.resources["local_file.release"],
    false,
  )
}

check "code-online" {
  title     = "The code says online"
  condition = try(lower(local.in_code), "") == "online"
  failure   = "The code gives local_file.status the content ${jsonencode(local.in_code)}, but it should be \"online\". Edit main.tf and save it."

  diagnosis {
    when    = local.in_code == null
    message = "The code should give local_file.status the content \"online\". But that resource is missing, or its content is not known before an apply. Look at main.tf."
  }

  hints = [
    "Open `main.tf` and find the resource that writes `out/status.txt`.",
    "Change the code, and not the file in `out/`. Terraform writes that file from the resource's `content` argument.",
    "In `local_file.status`, change `content = \"maintenance\"` to `content = \"online\"`, and save.",
  ]
}

check "state-online" {
  title     = "State says online"
  condition = try(lower(local.in_state), "") == "online"
  failure   = "State records the content ${jsonencode(local.in_state)}, but it should be \"online\". State changes only when you apply."

  diagnosis {
    when    = local.in_state == null
    message = "State should record \"online\" as the content of local_file.status, but it has no content at that address."
  }

  hints = [
    "Saving a file changes only the code.",
    "A plan only shows what would happen. An apply makes the change, and records the result in state.",
    "Press `a` on the lab screen, or run `tflab tf -- apply`, and confirm.",
  ]
}

check "disk-online" {
  title     = "The file says online"
  condition = try(lower(local.on_disk), "") == "online"
  failure   = "out/status.txt contains ${jsonencode(local.on_disk)}, but it should contain \"online\". An apply writes the file from the code."

  diagnosis {
    when    = !exists("out/status.txt")
    message = "out/status.txt does not exist. Check the filename in main.tf, and then apply."
  }

  hints = [
    "Run a plan, and read what Terraform would do with the file.",
    "An apply makes the file match the code, whatever the file contained before.",
    "Keep `filename = \"out/status.txt\"`, and apply.",
  ]
}

unchanged "others-untouched" {
  except = ["local_file.status", "local_file.release"]

  hints = [
    "A resource other than `local_file.status` was changed or destroyed.",
    "If a resource is destroyed and created again, it is a new object, even when it has the same name.",
    "Undo your applies until this check passes, or reset the lab. Then change only `local_file.status`.",
  ]
}

# A learner may edit this file by hand and let an apply write it again. That loses nothing, so it must pass.
check "release-kept" {
  title     = "The release file is unchanged"
  condition = survived("local_file.release") && local.release_as_it_was
  failure   = "local_file.release should be the same object as at the start, but it was changed or replaced."

  diagnosis {
    when    = !contains(state.addresses, "local_file.release")
    message = "local_file.release should stay in state, but it is not there."
  }
  diagnosis {
    when    = try(disk["out/release.txt"], null) != baseline.disk["out/release.txt"]
    message = "out/release.txt should be the same as at the start, but it ${exists("out/release.txt") ? "has changed" : "has been deleted"}."
  }

  hints = [
    "The task asks you to change only the status file.",
    "If you edited the file by hand, an apply writes it again. If Terraform destroyed the resource, you must undo that step.",
    "If you edited `out/release.txt` by hand, run an apply. Otherwise, undo until this check passes.",
  ]
}

include "removed-nothing-pending" {}

showcase {
  title = "An apply overwrites an edit that was made by hand"

  say { text = "Someone edits the status file by hand, and does not change the code." }
  write "out/status.txt" { content = "closed\n" }
  say { text = "The next apply compares the file with your code." }
  tf "apply" { expect = trimspace(disk["out/status.txt"]) == "online" }
  say { text = "The file says `online` again. To make a permanent change, change the code." }
}

solution "edit-and-apply" {
  title = "Edit, plan, apply"

  set "resource.local_file.status.content" { to = "\"online\"" }
  tf "plan" {
    expect = action(run, "local_file.status") == "replace"
    notes  = "Point at the -/+ symbol. Terraform always replaces a local_file, and never updates it in place."
  }
  tf "apply" {}
}

solution "variable" {
  title = "Set the content from a variable"

  write "variables.tf" {
    content = <<-EOT
      variable "status" {
        type    = string
        default = "online"
      }
    EOT
  }
  set "resource.local_file.status.content" { to = "\"$${var.status}\\n\"" }
  tf "apply" {}
}

solution "after-hand-edit" {
  title = "Also edit the release file by hand before the apply"

  write "out/release.txt" { content = "Release hotfix\n" }
  set "resource.local_file.status.content" { to = "\"online\"" }
  tf "apply" {}
}

mistake "file-by-hand" {
  title = "Edit the file by hand, and not the code"
  fails = "code-online"

  write "out/status.txt" { content = "online" }
}

mistake "not-applied" {
  title = "Edit the code, but do not apply"
  fails = "state-online"

  set "resource.local_file.status.content" { to = "\"online\"" }
}

mistake "rebuilt" {
  title = "Destroy everything and apply again"
  fails = "others-untouched"

  set "resource.local_file.status.content" { to = "\"online\"" }
  tf "destroy" {}
  tf "apply" {}
}

mistake "release-rebuilt" {
  title = "Replace the release file as well"
  fails = "release-kept"

  set "resource.local_file.status.content" { to = "\"online\"" }
  tf "apply -replace=local_file.release" {}
}

mistake "stray-edit" {
  title = "Make another edit, and do not apply it"
  fails = "nothing-pending"

  set "resource.local_file.status.content" { to = "\"online\"" }
  tf "apply" {}
  remove "resource.local_file.release" {}
}

scene "hand-edit" {
  title = "A managed file is edited by hand"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  write "out/prices.txt" { content = "Coffee: 4 euros\n" }
  tf "plan" { expect = action(run, "local_file.prices") == "create" }
}

scene "overwritten" {
  title = "The next apply overwrites the edit"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  write "out/prices.txt" { content = "Coffee: 4 euros\n" }
  tf "apply" { expect = disk["out/prices.txt"] == "Coffee: 3 euros\n" }
}

scene "symbols" {
  title = "One plan with every symbol"

  write "extra.tf" {
    content = <<-EOT
      resource "terraform_data" "changed" {
        input = 1
      }

      resource "terraform_data" "dropped" {}
    EOT
  }
  tf "apply" { quiet = true }
  set "resource.terraform_data.changed.input" { to = "2" }
  set "resource.local_file.status.content" { to = "\"degraded\"" }
  remove "resource.terraform_data.dropped" {}
  remove "resource.local_file.release" {}
  append "extra.tf" {
    content = <<-EOT
      resource "terraform_data" "added" {}

      removed {
        from = local_file.release

        lifecycle {
          destroy = false
        }
      }
    EOT
  }
  tf "plan" {
    raw = true
    expect = alltrue([for line in [
      "+ resource \"terraform_data\" \"added\"",
      "~ resource \"terraform_data\" \"changed\"",
      "-/+ resource \"local_file\" \"status\"",
      "- resource \"terraform_data\" \"dropped\"",
      ". resource \"local_file\" \"release\"",
    ] : strcontains(run.output, line)])
  }
}

question "hand-edit" {
  prompt = "The code has not changed. What will the plan do?"
  scene  = "hand-edit"

  choice "a" {
    text  = "Nothing, because the code and the state still agree"
    right = run.empty
    why   = "The code and the state do agree, but a plan also reads the real object."
  }
  choice "b" {
    text  = "Write the file again, with the content from the code"
    right = action(run, "local_file.prices") == "create"
    why   = "A plan first reads the real object. Then it lists the changes that make the object match the code."
  }
  choice "c" {
    text  = "Stop with an error about the conflict"
    right = !run.ok
    why   = "A change made by hand is not an error. Terraform plans to reverse it."
  }
}

demo {
  say {
    text  = "Terraform compares three things: the code, the state and the real objects. In this first example, it manages a price list, and someone edits that file by hand."
    notes = "In this course, files represent cloud objects. Every plan on the screen is a real run."
  }
  ask "hand-edit" {}
  say {
    text  = "Now the task. Maintenance is over, and `out/status.txt` must say `online`. First we try to edit the file by hand."
    notes = "Ask who has fixed production in a web console, and what the next apply did."
  }
  play "mistake.file-by-hand" {}
  rewind {}
  say {
    text  = "The correct way has four steps: edit the code, plan, apply and check."
    notes = "Ask someone to read the plan aloud before you apply. Every lab in the course depends on reading the plan."
  }
  play "solution.edit-and-apply" {}
}
