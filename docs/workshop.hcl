# The talk of the two-hour workshop in instructors.md.
title = "Changing Terraform code safely"

slide "Changing Terraform code safely" {
  text  = "Today you will stop managing objects without destroying them, replace them without downtime, and restructure modules."
  lab   = "intro-first-apply"
  notes = "Press q for the board, which shows the join code. d brings you back to the same step."
}

demo "removed-hand-over" {
  steps = ["intro", "say-1", "ask.block-deleted", "mistake.deleted", "say-2", "mistake.state-rm"]
}

slide "Your turn: the removed block" {
  text = "Take `removed-hand-over`, and then `removed-default-destroys`."
  lab  = "removed-hand-over"
}

demo "removed-hand-over" {
  steps = ["solution.removed-block", "takeaway"]
  notes = "First explain the check that most learners failed."
}

demo "lifecycle-tour" {}

slide "Your turn: lifecycle" {
  text = "Take `lifecycle-replace-gap`, and then `lifecycle-prevent-destroy`."
  lab  = "lifecycle-replace-gap"
}

demo "modules-thin-wrapper" {
  steps = ["intro", "say-1", "ask.just-inline", "ask.one-block", "say-2", "mistake.no-moved"]
}

slide "Your turn: modules" {
  text = "Take `modules-thin-wrapper`, and then `modules-flatten`."
  lab  = "modules-thin-wrapper"
}

slide "Back at work" {
  text = <<-TEXT
    - `tflab review . --since main` checks a change before you merge it.
    - `tflab summary --markdown` writes your handbook.
    - `tflab practice` brings each topic back until you remember it.
  TEXT
}
