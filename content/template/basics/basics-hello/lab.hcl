# Set-up copies starter/ and applies it. The result is the baseline, where the
# learner and every script below begin. The reference is tflab's course-format.md.

# With these rules, an object that was destroyed and made again counts as lost.
grading = 2
minutes = 3

task = <<-EOT
  Make `out/greeting.txt` start with `Hello`, and apply. It must still greet
  `var.name`, and `random_id.visitor` must keep its id.
EOT

takeaway = "Change the code, read the plan, then apply."

# A check looks at state, files and plans. It does not read the text of the learner's code.
check "says-hello" {
  title     = "The file says hello"
  condition = startswith(try(disk["out/greeting.txt"], ""), "Hello")
  failure   = "out/greeting.txt should start with Hello, but it ${try("contains ${jsonencode(disk["out/greeting.txt"])}", "does not exist")}."

  # A more specific message for one cause of the failure.
  diagnosis {
    when    = action(plan, "local_file.greeting") == "replace"
    message = "The plan would replace the file, but nothing changes until you apply."
  }

  # The first hint says where to look, the second explains the idea, and the third almost gives the answer.
  hints = [
    "Which resource writes the file?",
    "An apply writes the resource's `content` to the file.",
    "Change `Goodbye` to `Hello` in main.tf, and apply.",
  ]
}

check "same-visitor" {
  title     = "The visitor keeps its id"
  condition = survived("random_id.visitor")
  failure   = "random_id.visitor should still have the id ${was("random_id.visitor", "hex")}, but ${try("it has ${attr("random_id.visitor", "hex")}", "it is not in state")}."
  hints     = ["Undo, and apply only a plan that does not change `random_id.visitor`."]
}

# A probe runs a copy of the learner's code in another situation. Checks can read its result.
probe "other-name" {
  title = "Someone else is greeted"

  tf "plan -var name=class" {}
}

check "follows-name" {
  title     = "The greeting uses var.name"
  condition = action(probe.other-name, "local_file.greeting") == "replace"
  failure   = "A different value of var.name should replace the file, but the plan would ${describe(probe.other-name)}."
  hints     = ["Keep `var.name` in the resource's `content`."]
}

# Each solution must pass every check. The first is the worked answer.
solution "edit" {
  title = "Edit the code, plan, and apply"

  replace "main.tf" {
    old = "Goodbye"
    new = "Hello"
  }
  tf "plan" { notes = "Ask the audience to find the line that forces the replacement." }
  tf "apply" {}
}

# Each mistake must fail the check that it names.
mistake "start-again" {
  title = "Destroy everything, and start again"
  fails = "same-visitor"

  tf "destroy" {}
  replace "main.tf" {
    old = "Goodbye"
    new = "Hello"
  }
  tf "apply" {}
}

mistake "fixed-text" {
  title = "Write the name into the text"
  fails = "follows-name"

  set "resource.local_file.greeting.content" { to = "\"Hello, world\"" }
  tf "apply" {}
}

# A scene is a real run that lesson.md shows or relies on. Its `expect` proves what the lesson says.
scene "settled" {
  title = "Nothing has changed"

  tf "plan" { expect = run.empty }
}

scene "new-text" {
  title = "The greeting changes"

  replace "main.tf" {
    old = "Goodbye"
    new = "Good morning"
  }
  tf "apply" { expect = survived("random_id.visitor") }
}

# A question with a scene is a prediction, which is marked against the real run.
question "new-text" {
  prompt = "What will the apply do with the file?"
  scene  = "new-text"

  choice "a" {
    text  = "Update it in place"
    right = action(run, "local_file.greeting") == "update"
    why   = "Some resources can be updated, but a local_file cannot."
  }
  choice "b" {
    text  = "Replace it"
    right = action(run, "local_file.greeting") == "replace"
    why   = "A change to any argument of a local_file replaces it."
  }
}

# What `tflab demo basics-hello` plays. Without this block it is the task, the
# first question, the first mistake, a rewind and the first solution.
demo {
  say {
    text  = "The greeting is wrong, and other systems rely on the visitor's id."
    notes = "Notes appear only in `tflab demo --notes`. Ask the audience what they would do."
  }
  ask "new-text" {}
  play "mistake.start-again" {}
  rewind {}
  play "solution.edit" {}
}
