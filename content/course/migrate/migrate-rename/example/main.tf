resource "random_pet" "vm1" {}
