resource "random_pet" "node" {}
