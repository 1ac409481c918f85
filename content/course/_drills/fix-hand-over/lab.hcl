grading = 2

task = <<-EOT
  The {{ team }} team has taken over {{ what }}.
  Make Terraform stop managing what they now own, and apply. No file may change.
  Staging runs the same code next week, and its files must stay too.
EOT

takeaway = <<-EOT
  To stop managing something, replace its block with a `removed` block that has
  `destroy = false`. That block reaches every environment, and `state rm` does not.
EOT

locals {
  theirs = {{ theirs }}
  paths  = {{ paths }}
}

check "files-intact" {
  title     = "Their files are intact"
  condition = alltrue([for path in local.paths : intact(path)])
  failure   = "These files should be as they were at the start: ${join(", ", [for path in local.paths : path if !intact(path)])}."
  hints     = ["Undo, and read the plan before you apply. It should destroy nothing."]
}

check "not-managed" {
  title     = "This state no longer holds them"
  condition = !anytrue([for object in values(state.resources) : contains(local.paths, try(object.filename, ""))]) && plan.empty
  failure   = "State should not hold their files, and the plan should be empty. The plan would ${describe(plan)}."

  hints = [
    "Deleting the block alone destroys the object. Which block says that you only stop managing it?",
    "A `removed` block takes the place of the old block. Its `lifecycle` says whether the object is destroyed.",
    "Replace the block with a `removed` block that has `from = {{ from }}`, and `destroy = false` in its `lifecycle`. Delete whatever refers to it, and apply.",
  ]
}

unchanged "others-untouched" {
  except         = ["{{ from }}"]
  except_outputs = ["{{ file.name }}_path"]
}

probe "staging" {
  title = "Staging plans your code"
  from  = "baseline"

  tf "plan" {}
}

check "staging-safe" {
  title     = "Staging would keep its files"
  condition = alltrue([for address in local.theirs : fate(probe.staging, address) == "forget"])
  failure   = "Staging's plan should stop managing their files without destroying them, but it would ${describe(probe.staging)}."
  hints     = ["Staging has its own state, and gets only your code.", "Leave a `removed` block with `destroy = false` in the code."]
}

solution "removed-block" {
  title = "Replace the block with a removed block"

  remove "{{ block }}" {}
  remove "output.{{ file.name }}_path" { when = {{ references != "" }} }
  append "main.tf" {
    content = <<-EOT
      removed {
        from = {{ from }}

        lifecycle {
          destroy = false
        }
      }
    EOT
  }
  tf "apply" {}
}

mistake "deleted" {
  title = "Delete the block, and apply"
  fails = "files-intact"

  remove "{{ block }}" {}
  remove "output.{{ file.name }}_path" { when = {{ references != "" }} }
  tf "apply" {}
}

mistake "state-rm" {
  title = "Run state rm, and write no block"
  fails = "staging-safe"

  tf "state rm {{ from }}" {}
  remove "{{ block }}" {}
  remove "output.{{ file.name }}_path" { when = {{ references != "" }} }
}

mistake "ours-too" {
  title = "Stop managing our own file"
  fails = "others-untouched"

  tf "state rm local_file.{{ ours.name }}" {}
}
