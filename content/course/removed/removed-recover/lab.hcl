grading = 2
minutes = 7

task = <<-EOT
  `random_id.token` was removed from state by mistake. The clients still use
  that token, and their copy of its `b64_url` value is in `out/token.txt`. Make
  Terraform manage the same token again, at the same address. Do not change the
  clients' copy or anything else, and finish with an empty plan.
EOT

takeaway = <<-EOT
  If an object was removed from state by mistake, restore its resource block and
  `import` it. Reverting the commit is not enough, because Terraform then creates
  a new object. Apply only when the plan imports the object and changes nothing.
  An import cannot restore a deleted object; for that you need a backup. Before
  you remove an object from state, write down its id.
EOT

on_cloud = {
  "random_id.batch"  = "On a real cloud, this would be an id that other objects use. A new id would change or replace each of those objects."
  "random_id.token"  = "On a real cloud, this would be a signing key. A new key has a different value, so every client that uses the old key would lose access."
  "local_file.index" = "On a real cloud, this would be a search index. Searches would fail until it was created again."
}

setup {
  copy "starter" {}
  tf "apply" {}
  write "out/token.txt" { content = "${state.resources["random_id.token"].b64_url}\n" }
  tf "state rm random_id.token" {}
}

locals {
  token = trimspace(baseline.disk["out/token.txt"])
}

check "copy-intact" {
  title     = "The clients' copy is intact"
  condition = intact("out/token.txt")
  failure   = "The clients' copy should not change, but out/token.txt ${exists("out/token.txt") ? "has changed" : "has been deleted"}. Reset the lab to restore the file."

  hints = [
    "The file represents all the clients. You cannot give them a new token.",
    "The file is also the only record of the token. Read it, but do not change it.",
    "Undo or reset until this check passes. Then import the value that is in the file.",
  ]
}

unchanged "others-untouched" {
  hints = [
    "`local_file.index` and `random_id.batch` must not change.",
    "Only the token is missing from state. The other resources do not need an import.",
    "Undo until this check passes, and then import only `random_id.token`.",
  ]
}

check "same-token" {
  title     = "The same token is managed again"
  condition = attr("random_id.token", "b64_url") == local.token && spared("random_id.token")
  failure   = "State should have the clients' token as random_id.token, but it has nothing at that address."

  diagnosis {
    when    = attr("random_id.token", "b64_url") != null
    message = "random_id.token should be the original token that the clients use, but state has a different token. Undo first, because an import does not overwrite an object in state."
  }
  diagnosis {
    when    = action(plan, "random_id.token") == "create"
    message = "The token is not in state. Do not apply yet: the plan would create a new token instead of importing the old one."
  }
  diagnosis {
    when    = action(plan, "random_id.token") == "replace"
    message = "Do not apply yet: the plan would import a token and then replace it. Check that the id and the resource block both match the real token."
  }
  diagnosis {
    when    = action(plan, "random_id.token") == "import"
    message = "The plan would import a token. Check that its id is the value in out/token.txt, and then apply."
  }

  hints = [
    "The token still exists, and its value is in `out/token.txt`. If you have already created a new token, undo first.",
    "An `import` block connects an existing object to a resource block. The import id of a `random_id` is its `b64_url` value.",
    "Add an `import` block with `to = random_id.token`. Set its `id` to the value from the file, in quotes. Apply when the import is the only action in the plan.",
  ]
}

include "removed-nothing-pending" {}

showcase {
  title = "Give the recovered token to a new client"

  say { text = "A new client needs the token. The token is in state again, so the code can refer to it." }
  write "new_client.tf" {
    content = <<-EOT
      resource "local_file" "new_client" {
        filename = "out/new-client.txt"
        content  = random_id.token.b64_url
      }
    EOT
  }
  tf "apply" { expect = disk["out/new-client.txt"] == trimspace(baseline.disk["out/token.txt"]) }
  say { text = "`out/new-client.txt` contains the same token that the other clients use, so they all still have access." }
}

solution "import-block" {
  title = "Import the token with an import block"

  write "import.tf" {
    content = <<-EOT
      import {
        to = random_id.token
        id = "${trimspace(disk["out/token.txt"])}"
      }
    EOT
  }
  tf "plan" {
    expect = length(run.actions) == 1 && action(run, "random_id.token") == "import"
    notes  = "The plan has one import and no other action. With a real secret, do not commit the id to the repository."
  }
  tf "apply" {}
}

solution "command" {
  title = "Import the token with the import command"

  tf "import random_id.token" { args = [trimspace(disk["out/token.txt"])] }
}

solution "from-file" {
  title = "Read the import id from the file"

  write "import.tf" {
    content = <<-EOT
      import {
        to = random_id.token
        id = trimspace(file("out/token.txt"))
      }
    EOT
  }
  tf "apply" {}
}

solution "second-try" {
  title = "Create a new token by mistake, run state rm, and import the old one"

  tf "apply" {}
  tf "state rm random_id.token" {}
  tf "import random_id.token" { args = [trimspace(disk["out/token.txt"])] }
}

solution "cleaned-up" {
  title = "Create a new token by mistake, destroy it, and import the old one"

  tf "apply" {}
  tf "destroy -target=random_id.token" {}
  tf "import random_id.token" { args = [trimspace(disk["out/token.txt"])] }
}

mistake "new-token" {
  title = "Apply the code without an import"
  fails = "same-token"
  notes = "The plan says 1 to add and 0 to destroy, so it looks safe. But the new token is not the one that the clients use."

  tf "apply" {}
}

mistake "copy-rewritten" {
  title = "Create a new token, and write it to the clients' copy"
  fails = "copy-intact"

  tf "apply" {}
  write "out/token.txt" { content = "${state.resources["random_id.token"].b64_url}\n" }
}

mistake "replaced" {
  title = "Import the token into a resource block that does not match it"
  fails = "nothing-pending"

  tf "import random_id.token" { args = [trimspace(disk["out/token.txt"])] }
  set "resource.random_id.token.byte_length" { to = "32" }
}

mistake "destroyed-on-the-way" {
  title = "Import the token, replace it, and import the old value again"
  fails = "same-token"

  tf "import random_id.token" { args = [trimspace(disk["out/token.txt"])] }
  tf "apply -replace=random_id.token" {}
  tf "state rm random_id.token" {}
  tf "import random_id.token" { args = [trimspace(disk["out/token.txt"])] }
}

mistake "given-up" {
  title = "Delete the resource block to get an empty plan"
  fails = "same-token"

  remove "resource.random_id.token" {}
}

mistake "rebuilt" {
  title = "Destroy everything, import and apply"
  fails = "others-untouched"

  tf "destroy" {}
  tf "import random_id.token" { args = [trimspace(disk["out/token.txt"])] }
  tf "apply" {}
}

scene "reverted" {
  title = "The plan after the commit is reverted"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  tf "state rm random_integer.port" { quiet = true }
  tf "plan" { expect = length(run.actions) == 1 && action(run, "random_integer.port") == "create" }
}

scene "import" {
  title = "The port is imported"
  from  = "empty"

  copy "example" { quiet = true }
  copy "edits/port" {}
  tf "apply" {
    expect = length(run.actions) == 1 && action(run, "random_integer.port") == "import" && attr("random_integer.port", "result") == 8443
  }
}

scene "command" {
  title = "The command also imports, and an import block is then ignored"

  remove "resource.random_id.token" {}
  tf "state rm random_id.batch" {}
  tf "import random_id.batch" {
    args   = [was("random_id.batch", "b64_url")]
    expect = survived("random_id.batch")
  }
  write "import.tf" { content = "import {\n  to = random_id.batch\n  id = \"AAAAAA\"\n}\n" }
  tf "plan" { expect = run.empty }
}

scene "mismatch" {
  title = "The resource block does not match the imported object"
  from  = "empty"

  copy "example" { quiet = true }
  copy "edits/port" { quiet = true }
  set "resource.random_integer.port.max" { to = "9999" }
  tf "plan" { expect = action(run, "random_integer.port") == "replace" }
}

scene "deleted" {
  title = "An import of an object that was destroyed"
  from  = "empty"

  write "main.tf" {
    quiet   = true
    content = <<-EOT
      resource "local_file" "uploads" {
        filename = "out/uploads.zip"
        content  = "Files from customers\n"
      }
    EOT
  }
  tf "apply" { quiet = true }
  tf "destroy" { quiet = true }
  write "import.tf" {
    content = <<-EOT
      import {
        to = local_file.uploads
        id = "out/uploads.zip"
      }
    EOT
  }
  tf "apply" {
    error_kind = "import-unsupported"
    expect     = !exists("out/uploads.zip")
  }
}

scene "not-importable" {
  title = "An import of a file that exists"

  tf "state rm local_file.index" {}
  tf "import local_file.index out/index.txt" { error_kind = "import-unsupported" }
}

question "reverted" {
  prompt = "What will the plan do?"
  scene  = "reverted"

  choice "a" {
    text  = "Nothing, because the code is the same as before"
    right = run.empty
    why   = "The apply removed the port from state. Reverting a commit does not change state."
  }
  choice "b" {
    text  = "Create a new random port"
    right = action(run, "random_integer.port") == "create"
    why   = "Terraform creates every resource that is in the code but not in state."
  }
  choice "c" {
    text  = "Find the old port, and manage it again"
    right = action(run, "random_integer.port") == "import"
    why   = "Terraform keeps no record of an object that it has forgotten."
  }
}

question "mismatch" {
  prompt = "What will the plan do with the port?"
  scene  = "mismatch"

  choice "a" {
    text  = "Import it, and then replace it"
    right = action(run, "random_integer.port") == "replace"
    why   = "Terraform compares the imported object with the code, and a different `max` needs a new number."
  }
  choice "b" {
    text  = "Import it, and keep the old `max`"
    right = action(run, "random_integer.port") == "import"
    why   = "The same plan also changes the imported object so that it matches the code."
  }
  choice "c" {
    text  = "Stop with an error, because the values are different"
    right = !run.ok
    why   = "A difference between the code and the object is not an error. Terraform plans a change."
  }
}

question "deleted" {
  prompt = "Will the import restore the file?"
  scene  = "deleted"

  choice "a" {
    text  = "Yes, from the backup of the state"
    right = run.ok && try(disk["out/uploads.zip"], "") != ""
    why   = "An import asks the provider for the real object. It never reads an old state."
  }
  choice "b" {
    text  = "Yes, but the file will be empty"
    right = run.ok && try(disk["out/uploads.zip"], "") == ""
    why   = "An import does not create an object. It only adds an existing object to state."
  }
  choice "c" {
    text  = "No, the import fails"
    right = !run.ok
    why   = "An import cannot restore anything. With a real database, it would fail because the database no longer exists."
  }
}

demo {
  say {
    text  = "First, a small example. A random port number was removed from state by mistake, and a colleague has reverted that commit."
    notes = "Ask whether the revert has solved the problem."
  }
  ask "reverted" {}
  say {
    text  = "Now the task. The same thing has happened to `random_id.token`, which all the clients use. First we simply apply the reverted code."
    notes = "Ask who would approve a plan that destroys nothing."
  }
  play "mistake.new-token" {}
  rewind {}
  say {
    text  = "The old token still exists. An `import` block adds it to state again."
    notes = "This works because the token was only removed from state. If it had been destroyed, there would be nothing to import."
  }
  play "solution.import-block" {}
}
