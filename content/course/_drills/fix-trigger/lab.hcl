grading = 2

task = <<-EOT
  `{{ address }}` stands for a machine that is built from `var.{{ variable }}`, but changing the variable has no effect on it.
  From now on, a new value must replace that machine, and not the other one. Neither may be replaced today. Finish with an empty plan.
EOT

takeaway = <<-EOT
  `replace_triggered_by` lists resources. Name the whole resource, because an update keeps
  its `id`. To follow a variable, store it in a `terraform_data` first.
EOT

probe "next" {
  title = "A new value"

  tf "plan -var {{ variable }}=v2" {}
}

check "follows" {
  title     = "A new value replaces only that machine"
  condition = action(probe.next, "{{ address }}") == "replace" && action(probe.next, "{{ other_vm }}") == "none"
  failure   = "A new value should replace {{ address }} and not the other machine, but the plan would ${describe(probe.next)}."

  diagnosis {
    when    = !plan.empty && action(probe.next, "{{ address }}") == "none"
    message = "A new value would not replace {{ address }} yet. Your change is not applied, and a resource that is not in state can't cause a replacement."
  }

  hints = [
    "Which `lifecycle` argument replaces a resource when something else changes?",
    "`replace_triggered_by` takes a resource, and not a variable. A `terraform_data` can hold the variable, and an update does not change its `id`.",
    "Store the variable in the `input` of `terraform_data.{{ variable }}`, and apply. Then list that whole resource in the machine's `replace_triggered_by`.",
  ]
}

check "not-today" {
  title     = "Both machines stay, and the plan is empty"
  condition = survived("{{ address }}") && survived("{{ other_vm }}") && plan.empty
  failure   = "Both machines should be the original ones, and the plan should be empty. The plan would ${describe(plan)}."

  diagnosis {
    when    = action(plan, "{{ address }}") == "none" && action(plan, "{{ other_vm }}") == "none" && survived("{{ address }}") && survived("{{ other_vm }}")
    message = "Neither machine is replaced, but your change is not applied yet. The plan would ${describe(plan)}."
  }

  hints = ["A new argument, such as `keepers`, replaces the machine at once. A `lifecycle` block does not. Undo if it has been replaced."]
}

solution "trigger" {
  title = "Make the stored value a trigger"

  append "main.tf" {
    when    = {{ existing != holder }}
    content = {{ jsonencode("${holder}\n") }}
  }
  tf "apply" { when = {{ existing != holder }} }
  set "resource.{{ address }}.lifecycle.replace_triggered_by" { to = "[terraform_data.{{ variable }}]" }
}

mistake "keepers" {
  title = "Add keepers, and apply"
  fails = "not-today"

  set "resource.{{ address }}.keepers" { to = "{ value = var.{{ variable }} }" }
  tf "apply" {}
}
