module "key" {
  source = "./modules/key"
}

module "database" {
  source = "./modules/database"
  key_id = module.key.id
}

moved {
  from = module.database.module.key
  to   = module.key
}
