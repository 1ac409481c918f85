grading = 2
minutes = 7

task = <<-EOT
  For each of five situations, choose the `lifecycle` argument that solves
  it, or none. After a wrong answer, your next try is a different situation.
  Only your answers are graded. The workspace holds the lesson's code, in
  case you want to try an argument first.
EOT

takeaway = <<-EOT
  First ask what would go wrong without a `lifecycle` block. Use
  `create_before_destroy` to avoid an outage during a replacement, and
  `prevent_destroy` to avoid losing data. Use `ignore_changes` when another
  tool sets a value, and `replace_triggered_by` when a change to one
  resource must replace another. If nothing would go wrong, use none.
EOT

on_cloud = {
  "local_file.server"       = "On a real cloud, this would be the server that takes the traffic, and requests would fail unless another one was already up."
  "terraform_data.balancer" = "On a real cloud, this would be the load balancer, and no request would reach a server while it was gone."
  "local_file.database"     = "On a real cloud, this would be the shop's database, and every order would be gone unless you had a backup."
  "terraform_data.service"  = "On a real cloud, this would be the running service: every replica would stop, and a new service would start with the number in the code, not the autoscaler's."
  "terraform_data.template" = "On a real cloud, this would be the launch template, and no worker could be started from it while it was gone."
  "random_pet.worker"       = "On a real cloud, this would be a worker machine, and the job that it was running would be stopped."
}

question "what-is-applied" {
  prompt = "What does this apply change?"
  scene  = "refused"

  choice "a" {
    text  = "It updates the image, and skips the database"
    right = attr("terraform_data.service", "input.image") == "shop:2" && intact("out/orders-eu.db")
    why   = "`prevent_destroy` does not skip one resource. It makes the plan fail, and a failed plan is never applied."
  }
  choice "b" {
    text  = "It updates the image, and creates a second database"
    right = exists("out/orders-us.db")
    why   = "One resource manages one object. Terraform can't create the new database and also keep the old one."
  }
  choice "c" {
    text  = "Nothing"
    right = attr("terraform_data.service", "input.image") == "shop:1" && intact("out/orders-eu.db")
    why   = "The whole plan fails, so Terraform does not deploy the new image either."
  }
}

question "certificate" {
  prompt     = "Adding a domain replaces a TLS certificate. The cloud refuses to delete the old certificate while a load balancer still uses it. Which lifecycle argument do you need?"
  alternates = ["certificate-renewed", "certificate-description"]

  choice "a" {
    text = "prevent_destroy"
    why  = "`prevent_destroy` would make the plan fail, so the new domain would never get a certificate."
  }
  choice "b" {
    text = "replace_triggered_by"
    why  = "The certificate is already being replaced. The problem is the order of the two steps."
  }
  choice "c" {
    text  = "create_before_destroy"
    right = true
    why   = "Terraform creates the new certificate, moves the load balancer to it, and can then delete the old one."
  }
  choice "d" {
    text = "None"
    why  = "By default Terraform deletes first, while the load balancer still uses the certificate."
  }
}

question "certificate-renewed" {
  prompt = "Terraform uploads a first certificate. After that, a renewal tool updates its contents every month, and each plan wants to restore the expired contents. Which lifecycle argument do you need?"

  choice "a" {
    text = "create_before_destroy"
    why  = "That only changes the order of a replacement. Terraform would still restore the expired contents."
  }
  choice "b" {
    text  = "ignore_changes"
    right = true
    why   = "The renewal tool now owns the contents, so Terraform should stop comparing them."
  }
  choice "c" {
    text = "prevent_destroy"
    why  = "Restoring the contents is an update, and `prevent_destroy` does not stop updates."
  }
  choice "d" {
    text = "None"
    why  = "Then the next apply would restore an expired certificate."
  }
}

question "certificate-description" {
  prompt = "You correct the description of a certificate that a load balancer uses. The plan shows one change, marked ~. The certificate must stay in use. Which lifecycle argument do you need?"

  choice "a" {
    text  = "None"
    right = true
    why   = "`~` is an update in place. The certificate exists the whole time."
  }
  choice "b" {
    text = "create_before_destroy"
    why  = "That changes the order of a replacement, and `~` is an update in place."
  }
  choice "c" {
    text = "ignore_changes"
    why  = "Terraform would ignore your correction, and the description would stay wrong."
  }
  choice "d" {
    text = "prevent_destroy"
    why  = "This plan destroys nothing, so `prevent_destroy` would have no effect on it."
  }
}

question "tags" {
  prompt     = "Every night a billing tool adds a cost tag to your instances. Every morning your plan wants to remove that tag. Which lifecycle argument do you need?"
  alternates = ["instance-image", "instance-by-hand"]

  choice "a" {
    text  = "ignore_changes"
    right = true
    why   = "The billing tool owns that tag. Ignore that one key, and Terraform still manages your other tags."
  }
  choice "b" {
    text = "prevent_destroy"
    why  = "Removing a tag is an update. `prevent_destroy` only stops Terraform from destroying the whole instance."
  }
  choice "c" {
    text = "replace_triggered_by"
    why  = "That would replace the instances, and a new instance would not have the tag either."
  }
  choice "d" {
    text = "None"
    why  = "Then Terraform and the billing tool would keep undoing each other's changes."
  }
}

question "instance-image" {
  prompt = "Each new machine image replaces your only web instance. The site is down from the moment that the old instance stops until the new one exists. Which lifecycle argument do you need?"

  choice "a" {
    text = "ignore_changes"
    why  = "The outages would stop, but only because the instance would never get a new image."
  }
  choice "b" {
    text = "replace_triggered_by"
    why  = "The instance is already being replaced. The problem is the order of the two steps."
  }
  choice "c" {
    text = "None"
    why  = "By default Terraform destroys the old instance first, and that causes the outage."
  }
  choice "d" {
    text  = "create_before_destroy"
    right = true
    why   = "Terraform creates the new instance while the old one is still running."
  }
}

question "instance-by-hand" {
  prompt = "A colleague turned off monitoring on an instance in the cloud's console, by mistake. Your plan wants to turn it on again, as the code says. Which lifecycle argument do you need?"

  choice "a" {
    text = "ignore_changes"
    why  = "That would keep the mistake. Ignore a value only when something else is supposed to set it."
  }
  choice "b" {
    text  = "None"
    right = true
    why   = "This drift is a mistake, and a normal apply corrects it."
  }
  choice "c" {
    text = "replace_triggered_by"
    why  = "An update corrects the setting. There is no need to replace the instance."
  }
  choice "d" {
    text = "prevent_destroy"
    why  = "Nothing is being destroyed, so `prevent_destroy` would have no effect on this plan."
  }
}

question "key" {
  prompt     = "One key encrypts all your backups. A plan that would replace the key must fail, even if nobody reads that plan. Which lifecycle argument do you need?"
  alternates = ["key-rotated", "key-policy"]

  choice "a" {
    text = "create_before_destroy"
    why  = "You would get a new key first, and then lose the only key that can decrypt the backups."
  }
  choice "b" {
    text = "ignore_changes"
    why  = "That hides edits, but it never makes a plan fail. `destroy` or `-replace` would still delete the key."
  }
  choice "c" {
    text = "None"
    why  = "By default Terraform destroys whatever the approved plan says."
  }
  choice "d" {
    text  = "prevent_destroy"
    right = true
    why   = "Every plan that would destroy or replace the key now ends in an error."
  }
}

question "key-rotated" {
  prompt = "A server loads a signing key only when it starts. Terraform replaces the key, but no argument of the server changes. The server must be rebuilt for each new key. Which lifecycle argument do you need?"

  choice "a" {
    text = "prevent_destroy"
    why  = "On the key, that would stop you from ever replacing it. On the server, it would not cause a rebuild."
  }
  choice "b" {
    text  = "replace_triggered_by"
    right = true
    why   = "List the key in the server's `replace_triggered_by`, and each new key replaces the server."
  }
  choice "c" {
    text = "create_before_destroy"
    why  = "That changes the order of a replacement, but it never causes one."
  }
  choice "d" {
    text = "None"
    why  = "None of the server's arguments changes, so it would keep running with the old key."
  }
}

question "key-policy" {
  prompt = "Your security team's tool is responsible for the access policy of a key that you created. Each of your plans wants to restore the policy that you first wrote. Which lifecycle argument do you need?"

  choice "a" {
    text = "prevent_destroy"
    why  = "Restoring the policy is an update, and `prevent_destroy` does not stop updates."
  }
  choice "b" {
    text = "None"
    why  = "Then each apply would undo the security team's changes."
  }
  choice "c" {
    text  = "ignore_changes"
    right = true
    why   = "The other team owns the policy, so Terraform should stop comparing that argument."
  }
  choice "d" {
    text = "create_before_destroy"
    why  = "The key is not being replaced, so there is no order to change."
  }
}

question "timeout" {
  prompt     = "You raise the timeout of a busy queue from 30 to 60 seconds. The plan says \"update in-place\". The queue must stay available. Which lifecycle argument do you need?"
  alternates = ["queue-orders", "queue-consumer"]

  choice "a" {
    text = "create_before_destroy"
    why  = "That changes the order of a replacement. This is an update, so it would have no effect."
  }
  choice "b" {
    text  = "None"
    right = true
    why   = "An update keeps the same object, so there is no gap. Most changes need no lifecycle argument."
  }
  choice "c" {
    text = "ignore_changes"
    why  = "The queue would stay available, but it would never get the new timeout."
  }
  choice "d" {
    text = "prevent_destroy"
    why  = "This plan destroys nothing, so `prevent_destroy` would have no effect on it."
  }
}

question "queue-orders" {
  prompt = "A queue holds orders that are not stored anywhere else. Changing its name would replace it. The pipeline must stop with an error if anyone tries that. Which lifecycle argument do you need?"

  choice "a" {
    text = "create_before_destroy"
    why  = "The new queue would exist first, but Terraform would still destroy the old one with its orders."
  }
  choice "b" {
    text = "None"
    why  = "By default the pipeline would replace the queue and report success."
  }
  choice "c" {
    text = "ignore_changes"
    why  = "Ignoring the name would hide that one edit, but the pipeline would not stop with an error."
  }
  choice "d" {
    text  = "prevent_destroy"
    right = true
    why   = "A replacement destroys the old queue, so the plan fails before anything is applied."
  }
}

question "queue-consumer" {
  prompt = "A consumer reads its queue's settings only when it starts. Terraform updates the queue, but the plan does not mention the consumer, which keeps the old settings. Which lifecycle argument do you need?"

  choice "a" {
    text  = "replace_triggered_by"
    right = true
    why   = "List the queue in the consumer's `replace_triggered_by`, and each update starts a new consumer."
  }
  choice "b" {
    text = "None"
    why  = "None of the consumer's arguments changes, so it would keep running as it is."
  }
  choice "c" {
    text = "create_before_destroy"
    why  = "That changes the order of a replacement, but it never causes one."
  }
  choice "d" {
    text = "ignore_changes"
    why  = "That removes changes from a plan. Here you need to add one."
  }
}

question "boot-script" {
  prompt     = "A virtual machine (VM) downloads a script only when it starts. Terraform updates the script, but the VM keeps running the old one. Which lifecycle argument do you need?"
  alternates = ["vm-disk", "vm-gap"]

  choice "a" {
    text = "ignore_changes"
    why  = "That removes changes from a plan. Here you need to add one."
  }
  choice "b" {
    text = "create_before_destroy"
    why  = "That changes the order of a replacement, but it never causes one."
  }
  choice "c" {
    text  = "replace_triggered_by"
    right = true
    why   = "List the script in the VM's `replace_triggered_by`, and each new script starts a new VM."
  }
  choice "d" {
    text = "None"
    why  = "None of the VM's arguments changes, so it would keep running as it is."
  }
}

question "vm-disk" {
  prompt = "The disk of a virtual machine holds the only copy of your build history. Terraform must reject every plan that would delete or replace that disk. Which lifecycle argument do you need?"

  choice "a" {
    text  = "prevent_destroy"
    right = true
    why   = "Every plan that would destroy or replace the disk now ends in an error."
  }
  choice "b" {
    text = "ignore_changes"
    why  = "That hides edits, but `destroy` or `-replace` would still delete the disk."
  }
  choice "c" {
    text = "replace_triggered_by"
    why  = "That causes more replacements, and you want none."
  }
  choice "d" {
    text = "create_before_destroy"
    why  = "You would get a new, empty disk first, and then lose the old one."
  }
}

question "vm-gap" {
  prompt = "A new start-up script replaces a virtual machine, as you intend. The plan marks it -/+. There must never be a moment without that machine. Which lifecycle argument do you need?"

  choice "a" {
    text = "replace_triggered_by"
    why  = "The machine is already being replaced. The problem is the order of the two steps."
  }
  choice "b" {
    text  = "create_before_destroy"
    right = true
    why   = "The plan then shows `+/-`: Terraform creates the new machine before it destroys the old one."
  }
  choice "c" {
    text = "prevent_destroy"
    why  = "The plan would fail, and the new script would never run."
  }
  choice "d" {
    text = "None"
    why  = "`-/+` means destroy and then create, so there is a gap."
  }
}

check "certificate" {
  title     = "A situation about a certificate"
  condition = correct("certificate")
  failure   = "That answer was not right. Your next try is a different situation about a certificate."

  diagnosis {
    when    = !answered("certificate")
    message = "The question \"certificate\" has no answer yet."
  }

  hints = [
    "What would an ordinary apply do here, and is that a problem?",
    "Is the problem a gap, lost data, a value that another tool sets, or a replacement that is missing from the plan? There may be no problem.",
    "For a gap, use `create_before_destroy`. For lost data, use `prevent_destroy`. For another tool's value, use `ignore_changes`. For a missing replacement, use `replace_triggered_by`.",
  ]
}

check "tags" {
  title     = "A situation about an instance"
  condition = correct("tags")
  failure   = "That answer was not right. Your next try is a different situation about an instance."

  diagnosis {
    when    = !answered("tags")
    message = "The question \"tags\" has no answer yet."
  }

  hints = [
    "What would an ordinary apply do here, and is that a problem?",
    "Is the problem a gap, lost data, a value that another tool sets, or a replacement that is missing from the plan? There may be no problem.",
    "For a gap, use `create_before_destroy`. For lost data, use `prevent_destroy`. For another tool's value, use `ignore_changes`. For a missing replacement, use `replace_triggered_by`.",
  ]
}

check "key" {
  title     = "A situation about a key"
  condition = correct("key")
  failure   = "That answer was not right. Your next try is a different situation about a key."

  diagnosis {
    when    = !answered("key")
    message = "The question \"key\" has no answer yet."
  }

  hints = [
    "What would an ordinary apply do here, and is that a problem?",
    "Is the problem a gap, lost data, a value that another tool sets, or a replacement that is missing from the plan? There may be no problem.",
    "For a gap, use `create_before_destroy`. For lost data, use `prevent_destroy`. For another tool's value, use `ignore_changes`. For a missing replacement, use `replace_triggered_by`.",
  ]
}

check "timeout" {
  title     = "A situation about a queue"
  condition = correct("timeout")
  failure   = "That answer was not right. Your next try is a different situation about a queue."

  diagnosis {
    when    = !answered("timeout")
    message = "The question \"timeout\" has no answer yet."
  }

  hints = [
    "What would an ordinary apply do here, and is that a problem?",
    "Is the problem a gap, lost data, a value that another tool sets, or a replacement that is missing from the plan? There may be no problem.",
    "For a gap, use `create_before_destroy`. For lost data, use `prevent_destroy`. For another tool's value, use `ignore_changes`. For a missing replacement, use `replace_triggered_by`.",
  ]
}

check "boot-script" {
  title     = "A situation about a virtual machine"
  condition = correct("boot-script")
  failure   = "That answer was not right. Your next try is a different situation about a virtual machine."

  diagnosis {
    when    = !answered("boot-script")
    message = "The question \"boot-script\" has no answer yet."
  }

  hints = [
    "What would an ordinary apply do here, and is that a problem?",
    "Is the problem a gap, lost data, a value that another tool sets, or a replacement that is missing from the plan? There may be no problem.",
    "For a gap, use `create_before_destroy`. For lost data, use `prevent_destroy`. For another tool's value, use `ignore_changes`. For a missing replacement, use `replace_triggered_by`.",
  ]
}

solution "answers" {
  title = "The answers to the first five situations"

  answer "certificate" { choice = "c" }
  answer "tags" { choice = "a" }
  answer "key" { choice = "d" }
  answer "timeout" { choice = "b" }
  answer "boot-script" { choice = "c" }
}

solution "second-try" {
  title = "One wrong answer, and then the next situation"

  answer "certificate" { choice = "c" }
  answer "tags" { choice = "a" }
  answer "key" { choice = "d" }
  answer "timeout" { choice = "a" }
  answer "queue-orders" { choice = "d" }
  answer "boot-script" { choice = "c" }
}

mistake "lever-on-an-update" {
  title = "create_before_destroy for an update"
  fails = "timeout"

  answer "certificate" { choice = "c" }
  answer "tags" { choice = "a" }
  answer "key" { choice = "d" }
  answer "timeout" { choice = "a" }
  answer "boot-script" { choice = "c" }
}

scene "update" {
  title = "An update"
  lanes = ["terraform_data.service input.image"]
  show  = ["terraform_data.service"]

  tf "apply -var image=shop:2" {
    expect = same(run.order, ["update terraform_data.service"])
  }
}

scene "replacement" {
  title = "A replacement"
  lanes = ["local_file.server"]
  show  = ["local_file.server"]

  # The shorter line lets this block stand beside the service's in 80 columns.
  set "resource.local_file.server.content" {
    to    = "var.release"
    quiet = true
  }
  tf "apply -var release=v2" {
    expect = index(run.order, "delete local_file.server") < index(run.order, "create local_file.server")
  }
}

scene "gap" {
  title = "By default"
  lanes = ["local_file.server", "terraform_data.balancer input.target"]
  show  = ["local_file.server"]

  tf "apply -var release=v2" {
    expect = join(", ", run.order) == "delete local_file.server, create local_file.server, update terraform_data.balancer"
  }
}

scene "overlap" {
  title = "create_before_destroy"
  lanes = ["local_file.server", "terraform_data.balancer input.target"]
  show  = ["local_file.server"]

  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  tf "apply -var release=v2" {
    expect = join(", ", run.order) == "create local_file.server, update terraform_data.balancer, delete local_file.server"
  }
}

scene "lost" {
  title = "By default"
  lanes = ["local_file.database", "terraform_data.service input.image"]
  show  = ["local_file.database"]

  tf "apply -var region=us -var image=shop:2" {
    expect = action(run, "local_file.database") == "replace" && !exists("out/orders-eu.db")
  }
}

scene "refused" {
  title = "prevent_destroy"
  lanes = ["local_file.database", "terraform_data.service input.image"]
  show  = ["local_file.database"]

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  tf "apply -var region=us -var image=shop:2" {
    error_kind = "prevent-destroy"
    expect     = intact("out/orders-eu.db") && attr("terraform_data.service", "input.image") == "shop:1"
  }
}

scene "reverted" {
  title = "By default"
  lanes = ["terraform_data.service input.replicas", "terraform_data.service input.image"]
  show  = ["terraform_data.service"]

  tf "apply -var replicas=7" { quiet = true }
  tf "apply -var image=shop:2" {
    expect = attr("terraform_data.service", "input.replicas") == 2 && attr("terraform_data.service", "input.image") == "shop:2"
  }
}

scene "kept" {
  title = "ignore_changes"
  lanes = ["terraform_data.service input.replicas", "terraform_data.service input.image"]
  show  = ["terraform_data.service"]

  tf "apply -var replicas=7" { quiet = true }
  set "resource.terraform_data.service.lifecycle.ignore_changes" { to = "[input.replicas]" }
  tf "apply -var image=shop:2" {
    expect = attr("terraform_data.service", "input.replicas") == 7 && attr("terraform_data.service", "input.image") == "shop:2"
  }
}

scene "stale" {
  title = "By default"
  lanes = ["terraform_data.template input.os", "random_pet.worker[0]"]
  show  = ["random_pet.worker"]

  # One worker is enough to show, and its timeline fits a small window.
  set "resource.random_pet.worker.count" {
    to    = "1"
    quiet = true
  }
  tf "apply" { quiet = true }
  tf "apply -var os=os-2" {
    expect = same(run.order, ["update terraform_data.template"])
  }
}

scene "cascade" {
  title = "replace_triggered_by"
  lanes = ["terraform_data.template input.os", "random_pet.worker[0]"]
  show  = ["random_pet.worker"]

  # One worker is enough to show, and its timeline fits a small window.
  set "resource.random_pet.worker.count" {
    to    = "1"
    quiet = true
  }
  tf "apply" { quiet = true }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
  tf "apply -var os=os-2" {
    expect = join(", ", run.order) == "delete random_pet.worker[0], update terraform_data.template, create random_pet.worker[0]"
  }
}

scene "together" {
  title = "Both arguments"
  lanes = ["terraform_data.template input.os", "random_pet.worker[0]"]
  show  = ["random_pet.worker"]

  # One worker is enough to show, and its timeline fits a small window.
  set "resource.random_pet.worker.count" {
    to    = "1"
    quiet = true
  }
  tf "apply" { quiet = true }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.template]" }
  set "resource.random_pet.worker.lifecycle.create_before_destroy" { to = "true" }
  tf "apply -var os=os-2" {
    expect = index(run.order, "create random_pet.worker[0]") < index(run.order, "delete random_pet.worker[0]")
  }
}

demo {
  say {
    text  = "Terraform has two ways to change an object. It can **update** the object in place, or it can **replace** it with a new one."
    notes = "Ask who has had an outage from a plan that said \"1 to add, 1 to destroy\". Every timeline here is a real apply, slowed down, and the code above it is the code that ran."
  }
  timeline "update replacement" {}
  say {
    text  = "A release replaces the server behind a load balancer. A `lifecycle` block with `create_before_destroy` changes the order. Watch when the balancer moves."
    notes = "Pause on the gap. On a real cloud it lasts as long as a machine takes to start, which can be minutes."
  }
  timeline "gap overlap" {}
  say {
    text  = "One pull request changes the service's image and the database's region. The new region would replace the database, so we add `prevent_destroy`."
    notes = "Let the room vote first. Many people expect that the new image is still deployed. It is not, because the whole plan fails."
  }
  ask "what-is-applied" {}
  timeline "lost refused" {}
  say {
    text  = "The code says 2 replicas, and an autoscaler has raised that to 7. You only want to deploy a new image, so we add `ignore_changes`."
    notes = "An earlier apply acts as the autoscaler. Point out that both applies deploy the image."
  }
  timeline "reverted kept" {}
  say {
    text  = "The launch template changes, but a worker reads it only when it starts. `replace_triggered_by` replaces the worker."
    notes = "Without the argument the apply succeeds, but no worker runs the new operating system."
  }
  timeline "stale cascade" {}
  say {
    text  = "That replacement had a gap. One `lifecycle` block can hold several arguments."
    notes = "Ask which argument removes the gap before you play it."
  }
  timeline "cascade together" {}
  # These two are the last alternates, so the room learns no answer to its first try at the task.
  ask "vm-gap" {}
  ask "certificate-description" {}
}
