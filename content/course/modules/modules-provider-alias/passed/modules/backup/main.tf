resource "random_id" "vault" {
  prefix      = "${var.name}-"
  byte_length = 4
}

resource "local_file" "primary" {
  provider = local.primary

  filename = "out/${var.name}-primary.txt"
  content  = "Nightly backups of ${random_id.vault.hex}\n"
}

resource "local_file" "replica" {
  provider = local.replica

  filename = "out/${var.name}-replica.txt"
  content  = "Copies of the backups of ${random_id.vault.hex}\n"
}
