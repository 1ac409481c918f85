locals {
  users = ["ana", "ben", "eva"]
}

resource "random_pet" "mailbox" {
  count  = length(local.users)
  prefix = local.users[count.index]
}
