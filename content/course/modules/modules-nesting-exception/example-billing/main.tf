module "database" {
  source = "./modules/database"
  key_id = "billing-key"
}
