task = "Make the page say done."

check "done" {
  title     = "The page says done"
  condition = disk["out/page.txt"] == "done" && plan.empty
  failure   = "It doesn't."
  hints     = ["One.", "Two.", "Three."]
}

solution "default" {
  title = "Change the default"
  set "variable.text.default" { to = "\"done\"" }
  tf "apply" {}
}
