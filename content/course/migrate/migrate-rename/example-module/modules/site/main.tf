resource "random_pet" "host" {}

resource "random_pet" "certificate" {}
