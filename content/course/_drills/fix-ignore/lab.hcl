grading = 2

task = <<-EOT
  An autoscaler sets the number of {{ size }} of `{{ address }}`. {{ symptom }}
  Terraform must keep any number that the autoscaler picks, and must ship each new `var.image`.
EOT

takeaway = <<-EOT
  List only the value that someone else owns in `ignore_changes`. Write a field of an
  object with a dot, and a key of a map in square brackets.
EOT

setup {
  copy "starter" {}
  tf "apply -var {{ size }}={{ scaled }}" {}
}

# The starter's code plays the autoscaler. It replaces the service, because it may ignore an update.
probe "later" {
  title = "The autoscaler picks 11, and then a new image is shipped"

  use_code "start" {}
  tf "apply -replace={{ address }} -var {{ size }}=11" {}
  use_code "learner" {}
  tf "plan -var image={{ service }}:2" { values = true }
}

locals {
  after = try(probe.later.changes["{{ address }}"].after.input, {})
}

check "undisturbed" {
  title     = "The service stays as it is today"
  condition = plan.empty && length(disturbed()) == 0
  failure   = "The service should still have {{ scaled }} {{ size }}, and the plan should be empty. The plan would ${describe(plan)}."

  hints = [
    "Which `lifecycle` argument makes Terraform keep the value that is in state?",
    "`ignore_changes` takes a path. A field of an object takes a dot, and a key of a map takes square brackets.",
    {{ jsonencode("Set `ignore_changes = [${path}]` in the service's `lifecycle` block. If you have applied another number, undo first.") }},
  ]
}

check "image-ships" {
  title     = "A new image ships, at the current size"
  condition = fate(probe.later, "{{ address }}") == "update" && try(local.after.image == "{{ service }}:2" && tostring(local.after.{{ size }}) == "11", false)
  failure   = "On a copy, the autoscaler picked 11 {{ size }}. A new image should then update the image and keep that number, but it didn't."

  hints = [
    "Does `ignore_changes` cover the {{ size }}, and nothing else?",
    "A field of an object takes a dot, and a key of a map takes square brackets. The wrong form ignores too much, or nothing.",
    {{ jsonencode("Set `ignore_changes = [${path}]` in the service's `lifecycle` block.") }},
  ]
}

solution "narrow" {
  title = "Ignore only the {{ size }}"

  set "resource.{{ address }}.lifecycle.ignore_changes" { to = {{ jsonencode("[${path}]") }} }
}

mistake "number-copied" {
  title = "Copy today's number into the code"
  fails = "image-ships"

  set "variable.{{ size }}.default" { to = "{{ scaled }}" }
}

mistake "scaled-back" {
  title = "Make the service again from the code"
  fails = "undisturbed"

  tf "apply -replace={{ address }}" {}
}
