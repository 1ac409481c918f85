module "key" {
  source = "../key"
}

resource "random_id" "database" {
  byte_length = 4
  keepers     = { key = module.key.id }
}

module "backups" {
  source      = "../backups"
  database_id = random_id.database.hex
}
