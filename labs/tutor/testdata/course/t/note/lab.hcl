task = "Make the note say done, and answer the question."

check "done" {
  title     = "The note says done"
  condition = attr("terraform_data.note", "input") == "done" && survived("terraform_data.note")
  failure   = "It says ${attr("terraform_data.note", "input")}."
  hints     = ["One.", "Two.", "Three."]
}

check "settled" {
  title     = "Nothing is left to apply"
  condition = plan.empty
  failure   = "The plan would ${describe(plan)}."
  hints     = ["One.", "Two.", "Three."]
}

check "tidy" {
  title     = "Nothing is amiss"
  condition = !exists("out/litter.txt") && (!answered("which") || correct("which"))
  failure   = "There is litter, or a wrong answer."
  hints     = ["One.", "Two.", "Three."]
}

solution "tfvars" {
  title = "Set the variable"
  write "terraform.tfvars" { content = "text = \"done\"\n" }
  tf "apply" {}
}

question "which" {
  prompt = "Which is right?"
  choice "a" {
    text  = "This"
    right = true
    why   = "It is."
  }
  choice "b" {
    text = "That"
    why  = "It isn't."
  }
}
