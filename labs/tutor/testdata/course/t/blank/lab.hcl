task = "Make the first apply."

setup {
  copy "starter" {}
}

check "made" {
  title     = "It exists"
  condition = managed("terraform_data.first")
  failure   = "It doesn't."
  hints     = ["One.", "Two.", "Three."]
}

solution "first" {
  title = "Apply it"
  tf "apply" {}
}
