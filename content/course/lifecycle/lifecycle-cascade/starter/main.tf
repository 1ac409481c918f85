resource "terraform_data" "template" {
  input = var.image
}

# Workers read the template once, when they boot.
resource "random_pet" "worker" {
  count = 2

  prefix = "worker"
}

# Built by hand from an image of its own. People keep sessions open on it.
resource "random_pet" "bastion" {
  prefix = "bastion"
}
