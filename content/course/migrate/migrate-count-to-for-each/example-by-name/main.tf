locals {
  users = ["ana", "ben", "eva"]
}

resource "random_pet" "mailbox" {
  for_each = toset(local.users)
  prefix   = each.key
}
