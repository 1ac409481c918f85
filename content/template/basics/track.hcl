title   = "Basics"
summary = "Change a live resource without losing what depends on it."

# Each lab is a folder beside this file. A lab's id is its folder's name.
labs = ["basics-hello"]

# Questions here are the track's quiz.
question "why-plan" {
  prompt = "When does Terraform first tell you that it will replace something?"

  choice "a" {
    text  = "In the plan"
    right = true
    why   = "A plan changes nothing, and marks each replacement with -/+."
  }
  choice "b" {
    text = "After the apply"
    why  = "By then, Terraform has destroyed the old object. The plan showed the replacement before that."
  }
}
