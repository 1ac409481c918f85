grading = 2
minutes = 6

task = <<-EOT
  In every release, this site is down for a moment. Change the code so that the
  site has a server at all times when `var.release` changes. Each release must
  still get a new server, under a new name. Keep everything else as it is, and
  end with an empty plan. To test your change, run `plan -var release=v2`.
EOT

takeaway = <<-EOT
  In a plan, `-/+` means destroy and then create, and `+/-` means create and
  then destroy. Set `create_before_destroy = true` on anything that is in use
  while it is replaced, such as an instance behind a load balancer or a
  certificate on a listener. It never causes a replacement by itself, and it
  also applies to everything that its resource depends on.
EOT

on_cloud = {
  "random_id.site"          = "On a real cloud, this would be an id that other objects are built from, and a new one would change or replace each of them."
  "local_file.server"       = "On a real cloud, this would be the server that takes the traffic, and requests would fail unless another one was already up."
  "terraform_data.balancer" = "On a real cloud, this would be the load balancer, and no request would reach a server while it was gone."
  "local_file.status_page"  = "On a real cloud, this would be the status page, and visitors couldn't load it while it was gone."
}

# Close to today's v1, so that a name made from only a part of the release clashes.
probe "release" {
  title = "The next release"

  tf "plan -var release=v1.99" { values = true }
}

# A targeted plan takes in the server only if the balancer waits for it.
probe "balancer" {
  title = "What the balancer waits for"

  tf "plan -var release=v1.99 -target=terraform_data.balancer" {}
}

locals {
  server        = try(probe.release.changes["local_file.server"], null)
  server_action = action(probe.release, "local_file.server")
  replaced      = local.server_action == "replace"

  # A value that is unknown until apply is absent from the plan, and counts as right.
  new_content = try(local.server.after.content != local.server.before.content, true)
  new_name    = try(local.server.after.filename != local.server.before.filename, true)
  balancer    = try(probe.release.changes["terraform_data.balancer"], null)
  repointed = contains(["create", "update", "replace"], action(probe.release, "terraform_data.balancer")) && try(
    regex("[^/]*$", local.balancer.after.input.target) == regex("[^/]*$", local.server.after.filename), true
  )
  stays_up = try(local.balancer.action != "replace" || local.balancer.create_first, true)
}

check "release-ships" {
  title     = "A new release replaces the server"
  condition = local.replaced && local.new_content
  failure   = "A new release should replace local_file.server, but it would ${describe(probe.release)}."

  diagnosis {
    when    = !managed("local_file.server")
    message = "A new release should replace local_file.server, but state has nothing at that address."
  }
  diagnosis {
    when    = failed_as(probe.release, "prevent-destroy")
    message = "A new release should replace local_file.server, but prevent_destroy refuses that plan. Try `plan -var release=v2`."
  }
  diagnosis {
    when    = local.replaced
    message = "The new server should run release v1.99, but its content would be the same as the old one's."
  }

  hints = [
    "Run `plan -var release=v2`. Does the server appear in it?",
    "A server that is never replaced has no downtime, but it gets no releases either. Keep the replacement, and change its order.",
    "Use `var.release` in the server's `filename` and `content`, and remove any `ignore_changes` or `prevent_destroy`.",
  ]
}

check "creates-first" {
  title     = "The new server is created first"
  condition = local.replaced && try(local.server.create_first, false)
  failure   = "The next release should create the new server first, but it would destroy the old one first. Look for -/+ in `plan -var release=v2`."

  diagnosis {
    when    = !local.replaced
    message = "A new release doesn't replace the server, so the order can't be checked yet."
  }
  diagnosis {
    when    = local.server.forgets_old
    message = "The next release should destroy the old server last. Instead, it would drop that server from state and leave it running."
  }

  hints = [
    "Run `plan -var release=v2`. Which resource is marked `-/+`?",
    "One `lifecycle` argument reverses the order of a replacement. It applies to its own resource, and to the resources that this one depends on.",
    "Inside `local_file.server`, add a `lifecycle` block that sets `create_before_destroy = true`.",
  ]
}

check "new-name" {
  title     = "The two servers have different names"
  condition = local.replaced && local.new_name
  failure   = "The server of release v1.99 should have a new name, but it would also be ${local.server.before.filename}. Destroying the old server would then delete the new server's file."

  diagnosis {
    when    = !local.replaced
    message = "A new release doesn't replace the server, so the new name can't be checked yet."
  }

  hints = [
    "For a moment there are two servers. How many files are there at that moment?",
    "Two objects can't share one name, so the name has to change with each release.",
    "Put the whole of `var.release` into the server's `filename`.",
  ]
}

check "traffic-follows" {
  title     = "The balancer moves to the new server"
  condition = local.replaced && local.repointed && local.stays_up && action(probe.balancer, "local_file.server") == "replace"
  failure   = "The balancer should move only after the new server exists. Nothing makes it wait, because it doesn't depend on local_file.server."

  diagnosis {
    when    = !local.replaced
    message = "A new release doesn't replace the server, so the balancer can't be checked yet."
  }
  diagnosis {
    when    = !local.repointed
    message = "Release v1.99 should point the target of terraform_data.balancer at the new server, but it would not."
  }
  diagnosis {
    when    = !local.stays_up
    message = "The balancer should keep running during a release, but Terraform would destroy it before creating the next one."
  }

  hints = [
    "Run `plan -var release=v2`. Where does the balancer send traffic afterwards?",
    "A reference to the server gives the balancer the new name, and makes it wait for the new server. A copy of the name does not make it wait.",
    "Restore the balancer: its `target` is `basename(local_file.server.filename)`, and it has no `ignore_changes` and no trigger.",
  ]
}

unchanged "others-untouched" {
  except = ["local_file.server", "terraform_data.balancer", "local_file.status_page"]

  hints = [
    "Did an apply change more than the server and the balancer?",
    "An object that is destroyed and created again is a new object, even if it has the same name.",
    "Undo until the site has its first id again. Then edit only a `lifecycle` block.",
  ]
}

locals {
  # Nothing is lost when the status page is written again, so only how it ends up counts.
  same_page = managed("local_file.status_page") && try(disk["out/status.txt"] == baseline.disk["out/status.txt"], false)
}

check "settled" {
  title     = "The rest is unchanged; the plan is empty"
  condition = survived("terraform_data.balancer") && local.same_page && plan.empty
  failure   = "The plan should be empty, but it would ${describe(plan)}. If you want that change, apply it. If not, undo your edit."

  diagnosis {
    when    = !survived("terraform_data.balancer")
    message = "terraform_data.balancer should be left as it is, but the original is no longer at that address in state. Undo brings it back."
  }
  diagnosis {
    when    = plan.empty
    message = "local_file.status_page should be as it was at the start, but it is no longer in state, or out/status.txt has changed. Undo brings it back."
  }

  hints = [
    "Run `plan`, and read what it would still do.",
    "`create_before_destroy` alone changes no object. A release that you pass with `-var` lasts only for that one command.",
    "Apply once more, without `-var`. If the balancer was replaced or destroyed, undo until it is back.",
  ]
}

showcase {
  title       = "Ship a release with no gap"
  unprotected = true
  lanes       = ["local_file.server filename", "terraform_data.balancer input.target"]

  say { text = "The pipeline applies release `v1.99` with your code." }
  tf "apply -var release=v1.99" {
    expect = index(run.order, "create local_file.server") < index(run.order, "delete local_file.server")
  }
  say { text = "The new server was up before the old one was destroyed, so there was never a moment without one." }
}

solution "lever-on-server" {
  title = "create_before_destroy on the server"
  notes = "The first plan shows +/- for the next release. Today's apply changes no object."

  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  tf "plan -var release=v2" {}
  tf "apply" {}
}

solution "lever-on-balancer" {
  title = "create_before_destroy on the balancer, which also applies to the server"

  set "resource.terraform_data.balancer.lifecycle.create_before_destroy" { to = "true" }
}

solution "release-shipped" {
  title = "create_before_destroy, tested with a real release"

  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  set "variable.release.default" { to = "\"v2\"" }
  tf "apply" {}
}

solution "random-name" {
  title = "create_before_destroy, and a new random name for each release"

  append "main.tf" {
    content = <<-EOT
      resource "random_id" "generation" {
        byte_length = 4
        keepers     = { release = var.release }
      }
    EOT
  }
  set "resource.local_file.server.filename" { to = "\"out/web-$${random_id.generation.hex}\"" }
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  tf "apply" {}
}

solution "own-rules" {
  title = "create_before_destroy, with conditions that the trial release v1.99 breaks"

  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  set "variable.release.validation.condition" { to = "can(regex(\"^v[0-9]+$\", var.release))" }
  set "variable.release.validation.error_message" { to = "\"A release is a v and a number.\"" }
  set "resource.local_file.server.lifecycle.precondition.condition" { to = "length(var.release) <= 3" }
  set "resource.local_file.server.lifecycle.precondition.error_message" { to = "\"The name is too long.\"" }
  append "main.tf" {
    content = <<-EOT
      output "release_number" {
        value = parseint(trimprefix(var.release, "v"), 10)
      }
    EOT
  }
}

solution "gap-watched" {
  title = "A release with downtime and a deleted page, and then create_before_destroy"

  tf "apply -var release=v2" {}
  delete "out/status.txt" {}
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  tf "apply" {}
}

mistake "unrelated-resource" {
  title = "create_before_destroy on the status page"
  fails = "creates-first"

  set "resource.local_file.status_page.lifecycle.create_before_destroy" { to = "true" }
}

mistake "short-name" {
  title = "Only the major version in the name"
  fails = "new-name"

  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  set "resource.local_file.server.filename" { to = "\"out/web-$${substr(var.release, 0, 2)}\"" }
}

mistake "ignored" {
  title = "ignore_changes stops the replacement"
  notes = "The downtime stops, but so do the releases. The check plans a new release to find that out."
  fails = "release-ships"

  set "resource.local_file.server.lifecycle.ignore_changes" { to = "[filename, content]" }
  tf "plan -var release=v2" {}
}

mistake "fixed-target" {
  title = "create_before_destroy, but the balancer stays on v1"
  fails = "traffic-follows"

  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  set "resource.terraform_data.balancer.input" { to = "{ target = \"web-v1\" }" }
}

mistake "copied-target" {
  title = "create_before_destroy, but the balancer doesn't wait for the server"
  fails = "traffic-follows"

  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  set "resource.terraform_data.balancer.input" { to = "{ target = \"web-$${var.release}\" }" }
}

mistake "fixed-content" {
  title = "create_before_destroy, but the server always runs v1"
  fails = "release-ships"

  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  replace "main.tf" {
    old = "release = $${var.release}"
    new = "release = v1"
  }
}

mistake "rebuilt" {
  title = "Everything is destroyed and created again"
  fails = "others-untouched"

  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  tf "destroy" {}
  tf "apply" {}
}

question "order" {
  prompt = "In which order does Terraform do the work?"
  scene  = "gap"

  choice "a" {
    text  = "Create the new certificate, update the listener, destroy the old"
    right = run.order[0] == "create local_file.certificate"
    why   = "You would do that by hand. But Terraform can't know that two certificates may exist together, so it destroys first."
  }
  choice "b" {
    text  = "Destroy the old certificate, create the new, update the listener"
    right = run.order[0] == "delete local_file.certificate"
    why   = "Terraform destroys first. Until the last step, the listener points at a certificate that no longer exists."
  }
  choice "c" {
    text  = "Rename the certificate, and then update the listener"
    right = run.order[0] == "update local_file.certificate"
    why   = "This provider can't rename a file, so Terraform has to create a new object."
  }
}

question "lever-alone" {
  prompt = "What will the plan do with the certificate?"
  scene  = "lever-alone"

  choice "a" {
    text  = "Replace it, and create the new one first"
    right = action(run, "local_file.certificate") == "replace"
    why   = "The setting changes the order of a replacement, but it never causes one."
  }
  choice "b" {
    text  = "Update it in place"
    right = action(run, "local_file.certificate") == "update"
    why   = "`lifecycle` settings are for Terraform, and are not sent to the provider."
  }
  choice "c" {
    text  = "Nothing"
    right = run.empty
    why   = "The setting has no effect until another change causes a replacement."
  }
}

question "spread" {
  prompt = "How does Terraform replace the certificate?"
  scene  = "spread"

  choice "a" {
    text  = "It creates the new one first"
    right = run.ok && run.order[0] == "create local_file.certificate"
    why   = "Mixed orders could form a dependency cycle, so Terraform overrides the `false`. It prints no warning."
  }
  choice "b" {
    text  = "It destroys the old one first"
    right = run.ok && run.order[0] == "delete local_file.certificate"
    why   = "The code seems to say so, but the listener's `true` overrides the `false`."
  }
  choice "c" {
    text  = "It doesn't, because the conflict is an error"
    right = !run.ok
    why   = "There is no error and no warning. The listener's `true` overrides the `false`."
  }
}

scene "gap" {
  title = "The default order"
  from  = "empty"
  lanes = ["local_file.certificate", "terraform_data.listener input"]

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  tf "apply -var year=2026" {
    expect = join(", ", run.order) == "delete local_file.certificate, create local_file.certificate, update terraform_data.listener"
  }
}

scene "overlap" {
  title = "With create_before_destroy"
  from  = "empty"
  lanes = ["local_file.certificate", "terraform_data.listener input"]

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.local_file.certificate.lifecycle.create_before_destroy" { to = "true" }
  tf "apply -var year=2026" {
    expect = alltrue([
      join(", ", run.order) == "create local_file.certificate, update terraform_data.listener, delete local_file.certificate",
      exists("out/cert-2026"),
      !exists("out/cert-2025"),
    ])
  }
}

scene "lever-alone" {
  title = "create_before_destroy, and no other change"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.local_file.certificate.lifecycle.create_before_destroy" { to = "true" }
  tf "plan" { expect = run.empty }
}

scene "recorded" {
  title = "State records the setting"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.local_file.certificate.lifecycle.create_before_destroy" { to = "true" }
  tf "apply" { expect = length(run.order) == 0 }
  tf "state pull" {
    expect = can(regex("\"create_before_destroy\": ?true", run.output))
  }
}

scene "spread" {
  title = "create_before_destroy on the listener"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.local_file.certificate.lifecycle.create_before_destroy" {
    to    = "false"
    quiet = true
  }
  set "resource.terraform_data.listener.lifecycle.create_before_destroy" {
    to    = "true"
    quiet = true
  }
  tf "apply -var year=2026" {
    expect = run.order[0] == "create local_file.certificate" && length(run.warnings) == 0
  }
}

scene "clean-up" {
  title = "A destroy-time provisioner is skipped"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  replace "main.tf" {
    old = "resource \"local_file\" \"certificate\" {"
    new = <<-EOT
      resource "local_file" "certificate" {
        provisioner "local-exec" {
          when    = destroy
          command = "echo revoked> revoked.txt"
        }
    EOT
  }
  tf "apply -var year=2026" { expect = exists("revoked.txt") }
  delete "revoked.txt" {}
  set "resource.local_file.certificate.lifecycle.create_before_destroy" { to = "true" }
  tf "apply -var year=2027" {
    expect = contains(run.order, "delete local_file.certificate") && !exists("revoked.txt") && length(run.warnings) == 0
  }
}

demo {
  say {
    text  = "A listener uses a certificate. The provider can't change a certificate, so each new year replaces it."
    notes = "A file stands for the certificate. Ask who reads the -/+ in a plan, and who reads only the last line."
  }
  ask "order" {}
  timeline "gap overlap" {}
  ask "spread" {}
  say {
    text  = "In the task, every release replaces a server, and the site is down for a moment. One idea is to stop the server from being replaced."
    notes = "Show main.tf. Before you play this, ask what it will cost."
  }
  play "mistake.ignored" {}
  rewind {}
  play "solution.lever-on-server" {}
}
