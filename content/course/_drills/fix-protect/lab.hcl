grading = 2

task = <<-EOT
  `{{ database }}` stands for the {{ name }} database. While the code declares it, a plan that would destroy or replace it must stop with an error.
  The team replaces `{{ cache }}` every week, and that must be possible. Nothing may change today.
EOT

takeaway = <<-EOT
  `prevent_destroy = true` goes in the `lifecycle` block of the resource itself, and a
  module call can't have it. It protects the object only while that block is in the code.
EOT

probe "database" {
  title = "Replace the database"

  tf "plan -replace={{ database }}" {}
}

probe "cache" {
  title = "Replace the cache"

  tf "plan -replace={{ cache }}" {}
}

check "protected" {
  title     = "The database can't be destroyed"
  condition = failed_as(probe.database, "prevent-destroy")
  failure   = "A plan to replace the database should be refused, but it would ${describe(probe.database)}."

  hints = [
    "Which `lifecycle` argument makes a plan fail?",
    "`prevent_destroy` belongs to a resource. If that is in a module, it goes in the module's code.",
    "Add `lifecycle { prevent_destroy = true }` to the database's resource block.",
  ]
}

check "cache-free" {
  title     = "The cache can be replaced"
  condition = !failed_as(probe.cache, "prevent-destroy") && action(probe.cache, "{{ cache }}") == "replace"
  failure   = "A plan to replace the cache should work, but it would ${describe(probe.cache)}."
  hints     = ["Only the database should have `prevent_destroy`."]
}

check "nothing-changes" {
  title     = "Nothing changes today"
  condition = plan.empty && length(disturbed()) == 0
  failure   = "Both objects should be as they were, and the plan should be empty. The plan would ${describe(plan)}."
  hints     = ["A `lifecycle` block changes no object. Undo any other change."]
}

solution "protect" {
  title = "Protect only the database"

  remove "resource.{{ cache }}.lifecycle" { when = {{ misplaced }} }
  set "{{ block }}.lifecycle.prevent_destroy" {
    in = "{{ folder }}"
    to = "true"
  }
}

mistake "cache-protected" {
  title = "Protect the cache"
  fails = "cache-free"

  set "resource.{{ cache }}.lifecycle.prevent_destroy" { to = "true" }
}

mistake "replaced" {
  title = "Replace the database"
  fails = "nothing-changes"

  tf "apply -replace={{ database }}" {}
}
