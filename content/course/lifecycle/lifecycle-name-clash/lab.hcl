grading = 2
minutes = 8

task = <<-EOT
  Make releases safe. Every change of `var.release`, even from 1.4.0 to 1.4.1,
  must create the new `local_file.server` before the old one is destroyed.
  Afterwards, the new server must exist under `out/`, and the `server` output
  must name it. You may replace today's server, but keep `random_id.site` as it
  is. End with an empty plan.
EOT

takeaway = <<-EOT
  With `create_before_destroy`, the old and the new object exist together, so
  they can't share a name, a static address or a port. If they do, the apply
  fails, or it succeeds and the object is missing. Give each new object its own
  name, with `name_prefix`, a version or a hash. If the name can't change, don't
  use `create_before_destroy`, and prepare for the downtime.
EOT

on_cloud = {
  "random_id.site"    = "On a real cloud, this would be an id that other objects are built from, and a new one would change or replace each of them."
  "local_file.server" = "On a real cloud, this would be the server that takes the traffic, and requests would fail unless another one was already up."
}

# Two releases, since an edit that is not yet applied changes the name once.
probe "releases" {
  title = "Two more releases, applied"

  tf "apply -var release=99.1.0" { as = "first" }
  tf "apply -var release=99.1.1" { as = "second" }
}

locals {
  applies = try([probe.releases.steps.first, probe.releases.steps.second], [])
  shipped = alltrue([for r in local.applies : contains(r.order, "create local_file.server")])

  # A release that follows a lost server has nothing to replace.
  replacements = [for r in local.applies : r if action(r, "local_file.server") == "replace"]
}

check "creates-first" {
  title = "Each release creates the new server first"
  condition = local.shipped && length(local.replacements) > 0 && alltrue([
    for r in local.replacements :
    try(index(r.order, "create local_file.server") < index(r.order, "delete local_file.server"), false)
  ])
  failure = "Each release should create the new server first, but a trial release destroyed the old one first. That causes downtime."

  diagnosis {
    when    = !local.shipped
    message = "Each release should create a new local_file.server. Releases 99.1.0 and 99.1.1 were tried on a copy, and at least one of them did not create one."
  }
  diagnosis {
    when    = length(local.replacements) == 0
    message = "Each release should replace local_file.server, but neither trial release found an old server to replace."
  }
  diagnosis {
    when    = anytrue([for r in local.replacements : r.changes["local_file.server"].forgets_old])
    message = "Each release should destroy the old server last. Instead, a trial release dropped that server from state and left it running."
  }

  hints = [
    "Run `plan -var release=1.4.1`, and look for `+/-` beside the server.",
    "If you remove `create_before_destroy`, the file is no longer lost, but every release has downtime. The task asks you to avoid both problems.",
    "Keep `create_before_destroy = true` on the server, and keep `var.release` in its content.",
  ]
}

check "server-left" {
  title = "A server exists after each release"
  condition = alltrue([
    for r in local.applies : can(r.disk[regex("out/.+", r.state.resources["local_file.server"].filename)])
  ])
  failure = "After each release, the server's file should exist under out/. Releases 99.1.0 and 99.1.1 were tried on a copy, and the file was missing after a successful apply. Compare the old and new filenames."

  diagnosis {
    when    = !local.shipped
    message = "At least one trial release did not create a server, so this can't be checked yet."
  }

  hints = [
    "When Terraform destroys the old server, which file does it delete?",
    "The old and the new server exist at the same time, so every release needs a name that the previous release didn't have.",
    "Use the whole of `var.release` in the server's `filename`, as its `content` already does.",
  ]
}

check "traffic-follows" {
  title = "The output names the new server"
  condition = alltrue([
    for r in local.applies :
    try(regex("[^/]*$", r.state.outputs.server) == regex("[^/]*$", r.state.resources["local_file.server"].filename), false)
  ])
  failure = "After each trial release, the `server` output should name the new server, but at least once it held something else."

  diagnosis {
    when    = !contains(keys(modules.root.outputs), "server")
    message = "The `server` output is no longer in the code, so nothing says where to send traffic."
  }
  diagnosis {
    when    = !local.shipped
    message = "At least one trial release did not create a server, so this can't be checked yet."
  }

  hints = [
    "Run `plan -var release=1.4.1`. Does the output change together with the server?",
    "A copy of the name is out of date after the next release. A reference to the resource stays correct.",
    "Keep an output `server` whose value is `local_file.server.filename`.",
  ]
}

check "applied" {
  title     = "Today's server exists; the plan is empty"
  condition = managed("local_file.server") && plan.empty
  failure   = "The plan should be empty, but it would ${describe(plan)}. Apply it. If the change comes back each time, look for a value that is new in every plan."

  diagnosis {
    when    = !managed("local_file.server")
    message = "State should hold local_file.server, but it has nothing at that address."
  }

  hints = [
    "Run `plan`, and read what it would still do.",
    "A new name replaces the server, so you have to apply it. A name that contains the current time is different in every plan.",
    "Build the name only from values that change with a release, and then run `apply` without `-var`.",
  ]
}

unchanged "site-kept" {
  title          = "The site keeps its id"
  except         = ["local_file.server"]
  except_outputs = ["server"]

  hints = [
    "Did an apply replace more than the server?",
    "The site's id must stay the same in every release, so it can't be the part of the name that changes.",
    "Undo until the site has its first id again. If you want a random suffix, add a second `random_id` for it.",
  ]
}

showcase {
  title       = "Apply two releases in a row"
  unprotected = true
  lanes       = ["local_file.server filename"]

  say { text = "The pipeline applies release `99.1.0` with your code." }
  tf "apply -var release=99.1.0" {}
  say { text = "The next release is a fix, and only its last digit is different." }
  tf "apply -var release=99.1.1" {
    expect = (
      index(run.order, "create local_file.server") < index(run.order, "delete local_file.server") &&
      exists(attr("local_file.server", "filename"))
    )
  }
  say { text = "The new server had a name of its own, so destroying the old one didn't delete it. It is `${attr("local_file.server", "filename")}`." }
}

solution "release-in-name" {
  title = "The release is part of the name"
  notes = "Today's replacement is safe, because the old and the new name are different."

  set "resource.local_file.server.filename" { to = "\"out/server-$${var.release}.txt\"" }
  tf "plan" {}
  tf "apply" {}
}

solution "random-suffix" {
  title = "A random suffix that changes with each release"

  append "main.tf" {
    content = <<-EOT
      resource "random_id" "generation" {
        byte_length = 4
        keepers     = { release = var.release }
      }
    EOT
  }
  set "resource.local_file.server.filename" { to = "\"$${path.module}/out/server-$${random_id.generation.hex}.txt\"" }
  tf "apply" {}
}

solution "clash-watched" {
  title = "A release loses the server first, and then the name is fixed"

  tf "apply -var release=1.5.0" {}
  set "resource.local_file.server.filename" { to = "\"out/server-$${var.release}.txt\"" }
  tf "apply" {}
}

mistake "lever-removed" {
  title = "create_before_destroy is removed"
  notes = "A server exists after each release, but the downtime is back."
  fails = "creates-first"

  remove "resource.local_file.server.lifecycle" {}
  tf "apply" {}
}

mistake "another-fixed-name" {
  title = "Another fixed name"
  notes = "This apply works, because the two names are different this one time. The check tries the next two releases."
  fails = "server-left"

  set "resource.local_file.server.filename" { to = "\"out/server-new.txt\"" }
  tf "apply" {}
}

mistake "fixed-output" {
  title = "Each release has its own name, but the output keeps today's name"
  fails = "traffic-follows"

  set "resource.local_file.server.filename" { to = "\"out/server-$${var.release}.txt\"" }
  set "output.server.value" { to = "\"out/server-1.4.0.txt\"" }
  tf "apply" {}
}

mistake "clock-in-name" {
  title = "The current time is part of the name"
  fails = "applied"

  set "resource.local_file.server.filename" { to = "\"out/server-$${md5(timestamp())}.txt\"" }
  tf "apply" {}
}

mistake "site-as-suffix" {
  title = "The site's id is used as a suffix, and changes with each release"
  fails = "site-kept"

  set "resource.random_id.site.keepers" { to = "{ release = var.release }" }
  set "resource.local_file.server.filename" { to = "\"out/server-$${random_id.site.hex}.txt\"" }
  tf "apply" {}
}

question "same-name" {
  prompt = "How does the apply end?"
  scene  = "same-name"

  choice "a" {
    text  = "It succeeds, and the file allows port 443"
    right = run.ok && can(run.disk["out/firewall"])
    why   = "That was true for a moment. Then Terraform destroyed the old object, which has the same name."
  }
  choice "b" {
    text  = "It fails, because the name is in use"
    right = !run.ok
    why   = "Many clouds would refuse. This provider overwrites the file, and Terraform does not compare names."
  }
  choice "c" {
    text  = "It succeeds, and there is no file"
    right = run.ok && !can(run.disk["out/firewall"])
    why   = "Terraform created one object and then destroyed one, and both were `out/firewall`."
  }
}

question "halfway" {
  prompt = "The apply fails. Which firewalls are in state now?"
  scene  = "halfway"

  choice "a" {
    text  = "Both the old one and the new one"
    right = length(run.state.tainted) == 1 && length(run.state.deposed) == 1
    why   = "Both objects exist, so Terraform tracks both. It did not destroy the old one, because the new one failed."
  }
  choice "b" {
    text  = "Only the old one, because Terraform undoes the change"
    right = length(run.state.tainted) == 0
    why   = "The new object exists, although it is broken. Terraform never undoes a step."
  }
  choice "c" {
    text  = "Only the new one"
    right = length(run.state.tainted) == 1 && length(run.state.deposed) == 0
    why   = "Then the old firewall would keep running, and nothing would manage it."
  }
}

scene "same-name" {
  title = "Create first: no file is left"
  from  = "empty"
  lanes = ["local_file.firewall"]

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  tf "apply -var port=443" {
    expect = run.order[0] == "create local_file.firewall" && managed("local_file.firewall") && !exists("out/firewall")
  }
}

scene "delete-first" {
  title = "Destroy first: the file exists"
  from  = "empty"
  lanes = ["local_file.firewall"]

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.local_file.firewall.lifecycle" {}
  tf "apply -var port=443" {
    expect = run.order[0] == "delete local_file.firewall" && exists("out/firewall")
  }
}

scene "refused" {
  title = "The provider refuses a name that a folder already has"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  write "out/taken/owner.txt" { content = "Someone else's.\n" }
  set "resource.local_file.firewall.filename" { to = "\"out/taken\"" }
  tf "apply" {
    error  = "Create local file error"
    expect = exists("out/firewall") && attr("local_file.firewall", "filename") == "out/firewall" && length(run.state.deposed) == 0
  }
}

scene "halfway" {
  title = "A new firewall that fails to start"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.local_file.firewall.filename" {
    to    = "\"out/second\""
    quiet = true
  }
  replace "main.tf" {
    old = "  lifecycle {"
    new = "  provisioner \"local-exec\" { command = \"exit 1\" }\n\n  lifecycle {"
  }
  tf "apply" {
    error_kind = "provisioner-failed"
    expect     = exists("out/firewall") && exists("out/second")
  }
}

scene "recovered" {
  title = "The next apply destroys both older objects"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old = "  lifecycle {"
    new = "  provisioner \"local-exec\" { command = \"exit 1\" }\n\n  lifecycle {"
  }
  set "resource.local_file.firewall.filename" { to = "\"out/second\"" }
  tf "apply" { error_kind = "provisioner-failed" }
  copy "example" {}
  set "resource.local_file.firewall.filename" { to = "\"out/third\"" }
  tf "apply" {
    expect = alltrue([
      run.order[0] == "create local_file.firewall",
      length(run.state.tainted) + length(run.state.deposed) == 0,
      exists("out/third"),
      !exists("out/second"),
      !exists("out/firewall"),
    ])
  }
}

scene "suffix" {
  title = "A random suffix that follows the port"
  from  = "empty"

  copy "example" {}
  append "main.tf" { content = "resource \"random_id\" \"suffix\" {\n  byte_length = 2\n  keepers     = { port = var.port }\n}\n" }
  set "resource.local_file.firewall.filename" { to = "\"out/firewall-$${random_id.suffix.hex}\"" }
  tf "apply" {}
  tf "apply -var port=443" { expect = exists(attr("local_file.firewall", "filename")) }
  tf "apply -var port=443 -replace=local_file.firewall" { expect = !exists(attr("local_file.firewall", "filename")) }
}

scene "names" {
  title = "Names that never change, and names that always change"
  from  = "empty"

  copy "example" {}
  append "main.tf" { content = "resource \"random_id\" \"suffix\" {\n  byte_length = 2\n}\n" }
  set "resource.local_file.firewall.filename" { to = "\"out/$${random_id.suffix.hex}\"" }
  tf "apply" {}
  tf "apply -var port=443" { expect = !exists(attr("local_file.firewall", "filename")) }
  tf "plan -var port=443" { expect = action(run, "local_file.firewall") == "create" }
  set "resource.local_file.firewall.filename" { to = "\"out/port-$${var.port}\"" }
  tf "apply" { expect = exists("out/port-80") }
  tf "apply -replace=local_file.firewall" { expect = !exists("out/port-80") }
  set "resource.local_file.firewall.filename" { to = "\"out/$${uuid()}\"" }
  tf "apply" {}
  tf "plan" { expect = action(run, "local_file.firewall") == "replace" }
}

demo {
  say {
    text  = "A file stands for a firewall. It has `create_before_destroy`, and its name is always `out/firewall`. A new port replaces it."
    notes = "Ask who has added create_before_destroy without looking at the name."
  }
  ask "same-name" {}
  timeline "delete-first same-name" {}
  ask "halfway" {}
  say {
    text  = "The server in the task has the same problem. First, we give it another fixed name."
    notes = "Show main.tf. Ask for how many releases this fix will work."
  }
  play "mistake.another-fixed-name" {}
  rewind {}
  play "solution.release-in-name" {}
}
