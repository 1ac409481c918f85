variable "key_id" {
  type = string
}

resource "random_id" "database" {
  byte_length = 4
  keepers     = { key = var.key_id }
}

module "backups" {
  source      = "../backups"
  database_id = random_id.database.hex
}
