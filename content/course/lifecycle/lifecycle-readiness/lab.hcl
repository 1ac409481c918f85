grading = 2
minutes = 10

task = <<-EOT
  A new `local_file.server` is healthy only if its own file under `out/` has
  the `status` `"ok"`. An unhealthy server must get no traffic by any route,
  and the old server must keep running. A healthy release must still get traffic.
  To try it, apply with `-var release=v2`, which is broken; `v3` is its fix.
  End with a healthy server and an empty plan.
EOT

takeaway = <<-EOT
  `create_before_destroy` waits until the new object exists, not until it
  works. Read the new object with a data source that has a `postcondition`,
  and make everything that sends it traffic depend on that data source. If
  the test fails, the old object keeps running, and state lists it as deposed
  until a later apply succeeds. A `check` block only warns.
EOT

on_cloud = {
  "random_id.site"          = "On a real cloud, this would be an id that other objects are built from, and a new one would change or replace each of them."
  "local_file.server"       = "On a real cloud, this would be the server that takes the traffic, and requests would fail unless a healthy one was already running."
  "terraform_data.balancer" = "On a real cloud, this would be the load balancer, and no customer would reach a server while it was gone."
  "terraform_data.dns"      = "On a real cloud, this would be a DNS record, and the warehouse could not find the server while it was gone."
}

# A healthy release comes first, so that a test that runs only when it is created has had its one run.
probe "releases" {
  title  = "A healthy release, two broken ones, and a fix"
  strict = true

  write "images/v1.96.json" { content = jsonencode({ release = "v1.96", status = "ok" }) }
  tf "apply -var release=v1.96" {
    as       = "healthy"
    may_fail = true
  }

  write "images/v1.97.json" { content = jsonencode({ release = "v1.97", status = "broken" }) }
  tf "apply -var release=v1.97" {
    as       = "broken"
    may_fail = true
  }

  # This image is sound, and only the server shows that it did not start.
  write "images/v1.98.json" { content = jsonencode({ release = "v1.98", status = "ok" }) }
  write "images/stuck.json" { content = jsonencode({ release = "v1.98", status = "starting" }) }
  set "resource.local_file.server.source" { to = "\"images/stuck.json\"" }
  tf "apply -var release=v1.98" {
    as       = "stuck"
    may_fail = true
  }

  use_code "learner" {}
  write "images/v1.99.json" { content = jsonencode({ release = "v1.99", status = "ok" }) }
  tf "apply -var release=v1.99" {
    as       = "fixed"
    may_fail = true
  }
}

locals {
  routes = ["terraform_data.balancer", "terraform_data.dns"]
  runs   = probe.releases.steps

  # For each trial release: the file of the newest server, and the name that each route points at.
  server = { for name, r in local.runs : name => try(regex("out/.+", r.state.resources["local_file.server"].filename), "") }
  target = {
    for name, r in local.runs : name => {
      for route in local.routes : route => try(regex("[^/]*$", r.state.resources[route].input.target), "")
    }
  }

  succeeded = { healthy = try(local.runs.healthy.ok, false), fixed = probe.releases.ok }
  live = {
    for name, release in { healthy = "v1.96", fixed = "v1.99" } : name => try(alltrue([
      local.succeeded[name],
      jsondecode(local.runs[name].disk[local.server[name]]).release == release,
      alltrue([for route in local.routes : local.target[name][route] == regex("[^/]*$", local.server[name])]),
    ]), false)
  }

  moved = {
    for name in ["broken", "stuck"] : name => [
      for route in local.routes : route if try(local.target[name][route] != local.target.healthy[route], false)
    ]
  }
  stuck_created = try(jsondecode(local.runs.stuck.disk[local.server.stuck]).status == "starting", false)

  today = try(regex("out/.+", attr("local_file.server", "filename")), "")
  serving = alltrue(concat(
    [try(jsondecode(disk[local.today]).status == "ok", false)],
    [for route in local.routes : try(regex("[^/]*$", attr(route, "input.target")) == regex("[^/]*$", local.today), false)],
  ))
}

check "healthy-ships" {
  title     = "A healthy release gets the traffic"
  condition = local.live.healthy && local.live.fixed
  failure   = "A healthy release should end with its own server running, and with the target of both terraform_data.balancer and terraform_data.dns naming that server. A trial release on a copy did not end that way."

  diagnosis {
    when    = !local.runs.healthy.ok
    message = "The healthy release v1.96 was tried on a copy. Its apply should succeed, but it failed with: ${join("; ", distinct(local.runs.healthy.errors))}. Try `apply -var release=v3`."
  }
  diagnosis {
    when    = !probe.releases.ok
    message = "Two broken releases and then a healthy one were tried on a copy. That should end with a successful apply, but it ended with: ${join("; ", distinct(probe.releases.errors))}."
  }

  hints = [
    "Run `apply -var release=v3`. Does it succeed, and where does the traffic go afterwards?",
    "Your condition must be true for every healthy server, whatever its release. The server's file is JSON, and `jsondecode` turns it into an object.",
    "Compare the `status` field of the decoded content with `\"ok\"`. Both `target` values must still come from the new server's filename.",
  ]
}

check "no-traffic" {
  title     = "An unhealthy server gets no traffic"
  condition = local.live.healthy && length(local.moved.broken) + length(local.moved.stuck) == 0 && local.stuck_created
  failure   = "Your code should create the new server and then test it. The trial release v1.98 ended before its server existed. Keep the server's `source` argument, and test the file under out/."

  diagnosis {
    when    = !local.live.healthy
    message = "A healthy release does not get the traffic yet, so a broken release after it can't be judged."
  }
  diagnosis {
    when    = length(local.moved.broken) > 0 && !local.runs.broken.ok
    message = "A trial release had the status \"broken\". Its apply failed, but ${join(" and ", local.moved.broken)} no longer pointed at the old server. An error stops only the resources that wait for the block that failed."
  }
  diagnosis {
    when    = length(local.moved.broken) > 0 && warned(local.runs.broken, "Check block")
    message = "A trial release had the status \"broken\". A check block warned about it, but a warning stops nothing, so ${join(" and ", local.moved.broken)} moved away from the old server."
  }
  diagnosis {
    when    = length(local.moved.broken) > 0
    message = "A trial release had the status \"broken\". Its apply should fail, but it succeeded, and ${join(" and ", local.moved.broken)} moved away from the old server."
  }
  diagnosis {
    when    = length(local.moved.stuck) > 0
    message = "A trial release had a good image, but its server stayed at the status \"starting\". Even so, ${join(" and ", local.moved.stuck)} moved away from the old server. Test the server's own file, and accept only \"ok\"."
  }

  hints = [
    "Which resources send traffic to the server? Look in every `.tf` file.",
    "Something must read the new server's file and fail unless the status is `ok`. That failure stops only the resources that depend on it.",
    "Add a `local_file` data source for the server's filename, with a `postcondition` on its status. Make both `terraform_data.balancer` and `terraform_data.dns` depend on it.",
  ]
}

check "old-stays" {
  title     = "A broken release keeps the old server"
  condition = local.live.healthy && alltrue([for name in ["broken", "stuck"] : can(local.runs[name].disk[local.server.healthy])])
  failure   = "The last healthy server should keep running when a release is broken. Two broken releases were tried on a copy, and afterwards its file was gone."

  diagnosis {
    when    = !local.live.healthy
    message = "A healthy release does not get the traffic yet, so a broken release after it can't be judged."
  }

  hints = [
    "At which point in a release does Terraform destroy the old server?",
    "With `create_before_destroy`, the old server is destroyed last, after the resources that use it have been updated. If they can't be updated, it stays.",
    "Keep `create_before_destroy = true` on the server, and make the resources that send it traffic depend on your test.",
  ]
}

check "settled" {
  title     = "The server is healthy; the plan is empty"
  condition = local.serving && plan.empty
  failure   = "The plan should be empty, but it would ${describe(plan)}. Make a healthy release the default in variables.tf, and apply without -var."

  diagnosis {
    when    = managed("local_file.server") && action(plan, "local_file.server") == "create"
    message = "State lists local_file.server, but its file is missing or was edited. It goes missing if you return to a release whose server is deposed, because both servers then have the same name. Apply again to create it."
  }
  diagnosis {
    when    = plan.empty
    message = "In your workspace, local_file.server should have the status \"ok\", and both terraform_data.balancer and terraform_data.dns should point at it. That is not true now."
  }

  hints = [
    "Run `plan` without `-var`, and read what it would still do.",
    "A value that you pass with `-var` lasts for one command. After a failed release, a deposed server is also waiting to be destroyed.",
    "Set the default of `var.release` to `v3`, and run `apply`. Don't go back to `v1` while it is deposed, because the two servers would have the same name.",
  ]
}

unchanged "site-kept" {
  title  = "The site keeps its id"
  except = ["local_file.server", "terraform_data.balancer", "terraform_data.dns"]

  hints = [
    "Did an apply destroy or replace `random_id.site`?",
    "You don't need `destroy` to clean up after a failed release. The next healthy release does that.",
    "Undo until the site has its first id again. Then add your test, and apply a healthy release.",
  ]
}

showcase {
  title  = "A broken release is stopped, and its fix gets the traffic"
  strict = true
  lanes  = ["local_file.server", "terraform_data.balancer input.target", "terraform_data.dns input.target"]

  write "images/v1.97.json" {
    content = jsonencode({ release = "v1.97", status = "broken" })
    quiet   = true
  }
  write "images/v1.99.json" {
    content = jsonencode({ release = "v1.99", status = "ok" })
    quiet   = true
  }
  say { text = "The pipeline applies your code with release `v1.97`, whose server is broken." }
  tf "apply -var release=v1.97" {
    may_fail = true
    expect   = !run.ok && length(run.state.deposed) > 0 && !contains(run.order, "update terraform_data.balancer")
  }
  say { text = "The apply failed, and the old server still has the traffic. Next, the pipeline applies the fix, `v1.99`." }
  tf "apply -var release=v1.99" { expect = length(run.state.deposed) == 0 }
  say { text = "The new server passed your test and got the traffic. Terraform destroyed both older servers." }
}

solution "postcondition" {
  title = "A postcondition that both routes wait for"
  notes = "Point out dns.tf: the balancer is not the only route. The broken release fails, and the next healthy one cleans up after it."

  append "main.tf" {
    content = <<-EOT
      data "local_file" "health" {
        filename = local_file.server.filename

        lifecycle {
          postcondition {
            condition     = jsondecode(self.content).status == "ok"
            error_message = "The new server is not healthy."
          }
        }
      }
    EOT
  }
  replace "main.tf" {
    old = "basename(local_file.server.filename)"
    new = "basename(data.local_file.health.filename)"
  }
  replace "dns.tf" {
    old = "basename(local_file.server.filename)"
    new = "basename(data.local_file.health.filename)"
  }
  tf "apply -var release=v2" { error_kind = "condition-failed" }
  set "variable.release.default" { to = "\"v3\"" }
  tf "apply" {}
}

solution "depends-on" {
  title = "Both routes list the data source in depends_on"

  append "main.tf" {
    content = <<-EOT
      data "local_file" "health" {
        filename = local_file.server.filename

        lifecycle {
          postcondition {
            condition     = jsondecode(self.content).status == "ok"
            error_message = "The new server is not healthy."
          }
        }
      }
    EOT
  }
  set "resource.terraform_data.balancer.depends_on" { to = "[data.local_file.health]" }
  set "resource.terraform_data.dns.depends_on" { to = "[data.local_file.health]" }
}

solution "preconditions" {
  title = "A precondition on each route"

  append "main.tf" { content = "data \"local_file\" \"health\" {\n  filename = local_file.server.filename\n}\n" }
  set "resource.terraform_data.balancer.lifecycle.precondition.condition" { to = "jsondecode(data.local_file.health.content).status == \"ok\"" }
  set "resource.terraform_data.balancer.lifecycle.precondition.error_message" { to = "\"The new server is not healthy.\"" }
  set "resource.terraform_data.dns.lifecycle.precondition.condition" { to = "jsondecode(data.local_file.health.content).status == \"ok\"" }
  set "resource.terraform_data.dns.lifecycle.precondition.error_message" { to = "\"The new server is not healthy.\"" }
  tf "apply" {}
}

solution "one-gate" {
  title = "One resource holds the precondition, and both routes depend on it"

  write "health.tf" {
    content = <<-EOT
      data "local_file" "health" {
        filename = local_file.server.filename
      }

      resource "terraform_data" "healthy" {
        input = local_file.server.id

        lifecycle {
          precondition {
            condition     = strcontains(data.local_file.health.content, "\"ok\"")
            error_message = "The new server is not healthy."
          }
        }
      }
    EOT
  }
  set "resource.terraform_data.balancer.depends_on" { to = "[terraform_data.healthy]" }
  set "resource.terraform_data.dns.depends_on" { to = "[terraform_data.healthy]" }
  tf "apply" {}
}

solution "outage-watched" {
  title = "The broken release gets the traffic first, and then the test and the fix are added"

  tf "apply -var release=v2" {}
  append "main.tf" {
    content = <<-EOT
      data "local_file" "health" {
        filename = local_file.server.filename

        lifecycle {
          postcondition {
            condition     = jsondecode(self.content).status == "ok"
            error_message = "The new server is not healthy."
          }
        }
      }
    EOT
  }
  set "resource.terraform_data.balancer.depends_on" { to = "[data.local_file.health]" }
  set "resource.terraform_data.dns.depends_on" { to = "[data.local_file.health]" }
  set "variable.release.default" { to = "\"v3\"" }
  tf "apply" {}
}

mistake "beside" {
  title = "A test that nothing waits for"
  notes = "With a broken release the apply fails, so the test seems to work. But the traffic has already moved to the broken server."
  fails = "no-traffic"

  append "main.tf" {
    content = <<-EOT
      data "local_file" "health" {
        filename = local_file.server.filename

        lifecycle {
          postcondition {
            condition     = jsondecode(self.content).status == "ok"
            error_message = "The new server is not healthy."
          }
        }
      }
    EOT
  }
}

mistake "balancer-only" {
  title = "The balancer waits for the test, but the DNS record does not"
  fails = "no-traffic"

  append "main.tf" {
    content = <<-EOT
      data "local_file" "health" {
        filename = local_file.server.filename

        lifecycle {
          postcondition {
            condition     = jsondecode(self.content).status == "ok"
            error_message = "The new server is not healthy."
          }
        }
      }
    EOT
  }
  set "resource.terraform_data.balancer.depends_on" { to = "[data.local_file.health]" }
}

mistake "check-block" {
  title = "A check block, which only warns"
  fails = "no-traffic"

  append "main.tf" { content = "data \"local_file\" \"health\" {\n  filename = local_file.server.filename\n}\n" }
  set "resource.terraform_data.balancer.depends_on" { to = "[data.local_file.health]" }
  set "resource.terraform_data.dns.depends_on" { to = "[data.local_file.health]" }
  append "main.tf" {
    content = <<-EOT
      check "health" {
        assert {
          condition     = jsondecode(data.local_file.health.content).status == "ok"
          error_message = "The new server is not healthy."
        }
      }
    EOT
  }
}

mistake "too-late" {
  title = "A postcondition on each route, which is tested after the route has moved"
  fails = "no-traffic"

  append "main.tf" { content = "data \"local_file\" \"health\" {\n  filename = local_file.server.filename\n}\n" }
  set "resource.terraform_data.balancer.lifecycle.postcondition.condition" { to = "jsondecode(data.local_file.health.content).status == \"ok\"" }
  set "resource.terraform_data.balancer.lifecycle.postcondition.error_message" { to = "\"The new server is not healthy.\"" }
  set "resource.terraform_data.dns.lifecycle.postcondition.condition" { to = "jsondecode(data.local_file.health.content).status == \"ok\"" }
  set "resource.terraform_data.dns.lifecycle.postcondition.error_message" { to = "\"The new server is not healthy.\"" }
}

mistake "one-bad-status" {
  title = "The test refuses only the status crashed"
  fails = "no-traffic"

  append "main.tf" {
    content = <<-EOT
      data "local_file" "health" {
        filename = local_file.server.filename

        lifecycle {
          postcondition {
            condition     = jsondecode(self.content).status != "crashed"
            error_message = "The new server is not healthy."
          }
        }
      }
    EOT
  }
  set "resource.terraform_data.balancer.depends_on" { to = "[data.local_file.health]" }
  set "resource.terraform_data.dns.depends_on" { to = "[data.local_file.health]" }
}

mistake "image-tested" {
  title = "The image is tested, and not the server"
  fails = "no-traffic"

  set "resource.local_file.server.lifecycle.precondition.condition" { to = "jsondecode(file(\"images/$${var.release}.json\")).status == \"ok\"" }
  set "resource.local_file.server.lifecycle.precondition.error_message" { to = "\"The new server is not healthy.\"" }
}

mistake "refuses-all" {
  title = "A test that only today's release can pass"
  fails = "healthy-ships"

  append "main.tf" {
    content = <<-EOT
      data "local_file" "health" {
        filename = local_file.server.filename

        lifecycle {
          postcondition {
            condition     = jsondecode(self.content) == { release = "v1", status = "ok" }
            error_message = "The new server is not healthy."
          }
        }
      }
    EOT
  }
  set "resource.terraform_data.balancer.depends_on" { to = "[data.local_file.health]" }
  set "resource.terraform_data.dns.depends_on" { to = "[data.local_file.health]" }
}

mistake "routes-frozen" {
  title = "The routes ignore every new server"
  fails = "healthy-ships"

  set "resource.terraform_data.balancer.lifecycle.ignore_changes" { to = "[input]" }
  set "resource.terraform_data.dns.lifecycle.ignore_changes" { to = "[input]" }
}

mistake "destroys-first" {
  title = "The test is right, but create_before_destroy is removed"
  fails = "old-stays"

  append "main.tf" {
    content = <<-EOT
      data "local_file" "health" {
        filename = local_file.server.filename

        lifecycle {
          postcondition {
            condition     = jsondecode(self.content).status == "ok"
            error_message = "The new server is not healthy."
          }
        }
      }
    EOT
  }
  set "resource.terraform_data.balancer.depends_on" { to = "[data.local_file.health]" }
  set "resource.terraform_data.dns.depends_on" { to = "[data.local_file.health]" }
  remove "resource.local_file.server.lifecycle" {}
}

mistake "left-halfway" {
  title = "The broken release is tried, and nothing cleans up after it"
  fails = "settled"

  append "main.tf" {
    content = <<-EOT
      data "local_file" "health" {
        filename = local_file.server.filename

        lifecycle {
          postcondition {
            condition     = jsondecode(self.content).status == "ok"
            error_message = "The new server is not healthy."
          }
        }
      }
    EOT
  }
  set "resource.terraform_data.balancer.depends_on" { to = "[data.local_file.health]" }
  set "resource.terraform_data.dns.depends_on" { to = "[data.local_file.health]" }
  tf "apply -var release=v2" { error_kind = "condition-failed" }
}

mistake "rolled-back" {
  title = "The old release is applied again while its server is deposed"
  fails = "settled"

  append "main.tf" {
    content = <<-EOT
      data "local_file" "health" {
        filename = local_file.server.filename

        lifecycle {
          postcondition {
            condition     = jsondecode(self.content).status == "ok"
            error_message = "The new server is not healthy."
          }
        }
      }
    EOT
  }
  set "resource.terraform_data.balancer.depends_on" { to = "[data.local_file.health]" }
  set "resource.terraform_data.dns.depends_on" { to = "[data.local_file.health]" }
  tf "apply -var release=v2" { error_kind = "condition-failed" }
  tf "apply" {}
}

mistake "rebuilt" {
  title = "Everything is destroyed and created again"
  fails = "site-kept"

  append "main.tf" {
    content = <<-EOT
      data "local_file" "health" {
        filename = local_file.server.filename

        lifecycle {
          postcondition {
            condition     = jsondecode(self.content).status == "ok"
            error_message = "The new server is not healthy."
          }
        }
      }
    EOT
  }
  set "resource.terraform_data.balancer.depends_on" { to = "[data.local_file.health]" }
  set "resource.terraform_data.dns.depends_on" { to = "[data.local_file.health]" }
  tf "destroy" {}
  tf "apply" {}
}

question "unready" {
  prompt = "Which index do searches use after this apply?"
  scene  = "unready"

  choice "a" {
    text  = "Monday's, because the apply fails"
    right = !run.ok
    why   = "Nothing fails. The provider created the index, and Terraform does not know what a good index looks like."
  }
  choice "b" {
    text  = "Tuesday's, and Monday's is destroyed"
    right = run.ok && !can(run.disk["out/index-mon"])
    why   = "The apply succeeds, every search finds nothing, and the good index is gone."
  }
  choice "c" {
    text  = "Tuesday's, and Monday's is kept as a backup"
    right = run.ok && can(run.disk["out/index-mon"])
    why   = "`create_before_destroy` keeps the old object only until the alias has moved. The same apply then destroys it."
  }
}

question "beside" {
  prompt = "What happens to the alias on Tuesday?"
  scene  = "beside"

  choice "a" {
    text  = "The apply fails, and the alias stays on Monday's index"
    right = !run.ok && attr("terraform_data.alias", "input") == "out/index-mon"
    why   = "The apply does fail. But the alias does not depend on the data source, so it does not wait for the test."
  }
  choice "b" {
    text  = "The apply succeeds with a warning, and the alias moves"
    right = run.ok
    why   = "The alias does move, but a false `postcondition` is an error."
  }
  choice "c" {
    text  = "The apply fails, but the alias moves to the empty index"
    right = !run.ok && attr("terraform_data.alias", "input") == "out/index-tue"
    why   = "The alias depends only on the index, so it does not wait for the test."
  }
}

question "afterwards" {
  prompt = "Which indexes exist after this apply?"
  scene  = "gate"

  choice "a" {
    text  = "Both, and both are in state"
    right = can(run.disk["out/index-tue"]) && length(run.state.deposed) == 1
    why   = "Tuesday's index is now `local_file.index`, and Monday's is still in use."
  }
  choice "b" {
    text  = "Only Monday's, because Terraform undoes the failed change"
    right = !can(run.disk["out/index-tue"])
    why   = "Terraform never undoes a step. Tuesday's index stays, and so does Monday's."
  }
  choice "c" {
    text  = "Both, but Monday's has been dropped from state"
    right = can(run.disk["out/index-tue"]) && length(run.state.deposed) == 0
    why   = "Terraform still has to destroy Monday's index later, so it keeps it in state."
  }
}

question "rollback" {
  prompt = "What does this apply do?"
  scene  = "rollback"

  choice "a" {
    text  = "It uses the deposed index again, and destroys Tuesday's"
    right = can(run.disk["out/index-mon"])
    why   = "Terraform never uses a deposed object again. It always creates a new one."
  }
  choice "b" {
    text  = "It succeeds, and no index is left"
    right = run.ok && !can(run.disk["out/index-mon"])
    why   = "Terraform creates a new index with the same name as the deposed one. Destroying the deposed one then deletes that file."
  }
}

question "check-block" {
  prompt = "What happens to the alias on Tuesday?"
  scene  = "check-block"

  choice "a" {
    text  = "The apply fails, and the alias stays on Monday's index"
    right = !run.ok
    why   = "A `check` block never fails a run. It prints a warning, so use it for monitoring and not to stop a release."
  }
  choice "b" {
    text  = "The apply succeeds with a warning, and the alias moves"
    right = run.ok && attr("terraform_data.alias", "input") == "out/index-tue"
    why   = "A `check` block only prints a warning. Use it for monitoring, and not to stop a release."
  }
}

scene "unready" {
  title = "An empty index, with no test"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  tf "apply -var day=tue" { expect = attr("terraform_data.alias", "input") == "out/index-tue" }
}

scene "beside" {
  title = "The alias does not wait"
  from  = "empty"
  lanes = ["terraform_data.alias input"]

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "gate" { quiet = true }
  tf "apply -var day=tue" {
    error_kind = "condition-failed"
    expect     = attr("terraform_data.alias", "input") == "out/index-tue"
  }
}

scene "gate" {
  title = "The alias waits for the test"
  from  = "empty"
  lanes = ["terraform_data.alias input"]

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "gate" { quiet = true }
  set "resource.terraform_data.alias.input" {
    to    = "data.local_file.built.filename"
    quiet = true
  }
  tf "apply -var day=tue" {
    error_kind = "condition-failed"
    expect     = attr("terraform_data.alias", "input") == "out/index-mon" && exists("out/index-mon")
  }
}

scene "depends-on" {
  title = "The alias waits through depends_on"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "gate" {}
  set "resource.terraform_data.alias.depends_on" { to = "[data.local_file.built]" }
  tf "apply -var day=tue" {
    error_kind = "condition-failed"
    expect     = attr("terraform_data.alias", "input") == "out/index-mon" && exists("out/index-mon")
  }
}

scene "rollback" {
  title = "Monday's value is applied again"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "gate" { quiet = true }
  set "resource.terraform_data.alias.input" {
    to    = "data.local_file.built.filename"
    quiet = true
  }
  tf "apply -var day=tue" {
    error_kind = "condition-failed"
    quiet      = true
  }
  tf "apply -var day=mon" { expect = !exists("out/index-mon") && !exists("out/index-tue") }
}

scene "forward" {
  title = "A good index cleans up"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "gate" { quiet = true }
  set "resource.terraform_data.alias.input" {
    to    = "data.local_file.built.filename"
    quiet = true
  }
  tf "apply -var day=tue" {
    error_kind = "condition-failed"
    quiet      = true
  }
  tf "apply -var day=wed" {
    expect = alltrue([
      attr("terraform_data.alias", "input") == "out/index-wed",
      exists("out/index-wed"),
      !exists("out/index-mon"),
      !exists("out/index-tue"),
      length(run.state.deposed) == 0,
    ])
  }
}

scene "check-block" {
  title = "The test is in a check block"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "warning/read.tf" { quiet = true }
  copy "warning/check.tf" {}
  set "resource.terraform_data.alias.input" {
    to    = "data.local_file.built.filename"
    quiet = true
  }
  tf "apply -var day=tue" { expect = warned(run, "The new index is empty.") && !exists("out/index-mon") }
}

scene "on-alias" {
  title = "A precondition and a postcondition on the alias"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "warning/read.tf" {}
  set "resource.terraform_data.alias.lifecycle.precondition.condition" { to = "length(jsondecode(data.local_file.built.content)) > 0" }
  set "resource.terraform_data.alias.lifecycle.precondition.error_message" { to = "\"The new index is empty.\"" }
  tf "apply -var day=tue" {
    error_kind = "condition-failed"
    expect     = attr("terraform_data.alias", "input") == "out/index-mon" && exists("out/index-mon")
  }
  tf "apply -var day=wed" {}
  replace "main.tf" {
    old = "precondition"
    new = "postcondition"
  }
  tf "apply -var day=tue" {
    error_kind = "condition-failed"
    expect     = attr("terraform_data.alias", "input") == "out/index-tue"
  }
}

demo {
  say {
    text  = "A shop builds a new search index every day, with `create_before_destroy`, and an alias sends searches to it. Tuesday's index is empty."
    notes = "Ask who has seen an apply succeed while the new version did not work."
  }
  ask "unready" {}
  say {
    text  = "We add a data source that reads the new index. Its `postcondition` fails if the index is empty. The alias still refers to the index itself."
    notes = "Most people expect any error to stop the whole apply. Let them vote before you run it."
  }
  ask "beside" {}
  timeline "beside gate" {}
  ask "afterwards" {}
  say {
    text  = "The task has the same problem with a web server. First, we add a test and nothing else."
    notes = "Show main.tf and dns.tf. Ask which resources send traffic to the server."
  }
  play "mistake.beside" {}
  rewind {}
  play "solution.postcondition" {}
}
