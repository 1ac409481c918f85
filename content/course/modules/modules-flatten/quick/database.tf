module "database" {
  source     = "./modules/database"
  network_id = module.cluster.network_id
}
