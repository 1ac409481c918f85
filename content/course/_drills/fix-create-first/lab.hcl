grading = 2

task = <<-EOT
  The file of `{{ address }}` stands for a server. Customers saw errors during the last change of `var.{{ variable }}`.
  From now on, there must be a server during such a change and after it. Keep the resource's address, and apply.
EOT

takeaway = <<-EOT
  A replacement without downtime needs two things: `create_before_destroy`, and a
  name that differs between the old object and the new one.
EOT

probe "next" {
  title = "Ship the next {{ variable }}"

  tf "apply -var {{ variable }}=v8" {}
}

locals {
  server  = "{{ address }}"
  ordered = try(index(probe.next.order, "create ${local.server}") < index(probe.next.order, "delete ${local.server}"), false)
  serving = try(strcontains(probe.next.disk[probe.next.state.resources[local.server].filename], "v8"), false)
}

check "no-gap" {
  title     = "The next {{ variable }} has no downtime"
  condition = local.ordered && local.serving
  failure   = "On a copy, a change of var.{{ variable }} should create the new server before it destroys the old one, but it didn't."

  diagnosis {
    when    = local.ordered
    message = "On a copy, the new server was created first, but afterwards there was no file that serves the new {{ variable }}."
  }

  hints = [
    "In which order does Terraform replace an object? And can the old and the new server exist together?",
    "`create_before_destroy` changes the order. Two files can exist together only if their names differ.",
    "Give the server `create_before_destroy = true` in a `lifecycle` block, and a `filename` that includes `var.{{ variable }}`.",
  ]
}

check "applied" {
  title     = "Your change is applied"
  condition = plan.empty
  failure   = "The plan should be empty, but it would ${describe(plan)}."
  hints     = ["Read the plan, and then apply it."]
}

unchanged "others-untouched" {
  except = ["{{ address }}"]
}

solution "both" {
  title = "Create first, under a name of its own"

  set "resource.{{ address }}.filename" { to = "\"out/{{ service }}-$${var.{{ variable }}}.txt\"" }
  set "resource.{{ address }}.lifecycle.create_before_destroy" { to = "true" }
  tf "apply" {}
}

mistake "same-name" {
  title = "Create first, under one name"
  fails = "no-gap"

  set "resource.{{ address }}.filename" { to = "\"out/server.txt\"" }
  set "resource.{{ address }}.lifecycle.create_before_destroy" { to = "true" }
  tf "apply" {}
}

mistake "other-forgotten" {
  title = "Drop another object from state"
  fails = "others-untouched"

  tf "state rm local_file.{{ files[0].name }}" {}
}
